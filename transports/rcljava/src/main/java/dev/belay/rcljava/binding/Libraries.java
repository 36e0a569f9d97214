package dev.belay.rcljava.binding;

import dev.belay.ros2.transport.TransportException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import org.ros2.rcljava.common.JNIUtils;
import org.ros2.rcljava.interfaces.MessageDefinition;

/**
 * Loads native libraries before their classes are initialized. Here a missing one is an exception,
 * while rcljava's class initializers answer it with {@code System.exit}.
 */
final class Libraries {
  private static final List<String> CORE =
      List.of(
          "RCLJava",
          "Time",
          "client.ClientImpl",
          "contexts.ContextImpl",
          "executors.BaseExecutor",
          "graph.EndpointInfo",
          "node.NodeImpl",
          "publisher.PublisherImpl",
          "qos.QoSProfile",
          "service.ServiceImpl",
          "subscription.SubscriptionImpl",
          "time.Clock");

  /** What a node's constructor touches, to declare {@code use_sim_time}. */
  private static final List<String> PARAMETERS =
      List.of("ParameterDescriptor", "ParameterType", "ParameterValue");

  private Libraries() {}

  static void loadCore() {
    try {
      for (String name : CORE) {
        JNIUtils.loadImplementation(uninitialized("org.ros2.rcljava." + name));
      }
      JNIUtils.loadImplementation(timerClass());
      for (String name : PARAMETERS) {
        generated("rcl_interfaces.msg." + name);
      }
    } catch (ClassNotFoundException | LinkageError e) {
      throw new TransportException(
          "rcljava is incomplete, or its workspace's setup file was not sourced: " + e, e);
    }
  }

  /** Revisions differ in which of these has the native code. */
  private static Class<?> timerClass() throws ClassNotFoundException {
    try {
      return uninitialized("org.ros2.rcljava.timer.TimerImpl");
    } catch (ClassNotFoundException e) {
      return uninitialized("org.ros2.rcljava.timer.WallTimerImpl");
    }
  }

  /** A generated message or service class that is now safe to initialize. */
  static Class<?> generated(String name) throws ClassNotFoundException {
    Class<?> type = uninitialized(name);
    if (!MessageDefinition.class.isAssignableFrom(type)) {
      loadMessage(uninitialized(name + "_Request"));
      loadMessage(uninitialized(name + "_Response"));
      JNIUtils.loadTypesupport(type);
    }
    loadMessage(type);
    return type;
  }

  /** Goes depth first, since a message's library initializes the classes of its fields. */
  private static void loadMessage(Type held) {
    if (held instanceof ParameterizedType list) {
      loadMessage(list.getActualTypeArguments()[0]);
    } else if (held instanceof Class<?> array && array.isArray()) {
      loadMessage(array.getComponentType());
    } else if (held instanceof Class<?> type && MessageDefinition.class.isAssignableFrom(type)) {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          loadMessage(field.getGenericType());
        }
      }
      JNIUtils.loadTypesupport(type);
    }
  }

  private static Class<?> uninitialized(String name) throws ClassNotFoundException {
    return Class.forName(name, false, Libraries.class.getClassLoader());
  }
}
