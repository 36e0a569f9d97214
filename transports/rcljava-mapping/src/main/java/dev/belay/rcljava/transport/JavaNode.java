package dev.belay.rcljava.transport;

import dev.belay.ros2.transport.TransportException;
import dev.belay.transport.rcl.Rcl;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;

/**
 * Wraps rcl's context and node in those of rcljava, with their public constructors. {@code
 * RCLJava.createNode} would list the node for {@code RCLJava.shutdown()} to free, after which no
 * cancel could be sent. Reflection lets one jar serve both revisions, and build without either.
 */
final class JavaNode {
  private static final String RCLJAVA = "org.ros2.rcljava.";

  /** The classes with native code that a node's constructor reaches. */
  private static final List<String> CORE =
      List.of("RCLJava", "Time", "contexts.ContextImpl", "node.NodeImpl", "time.Clock");

  /**
   * The messages that a node needs to declare {@code use_sim_time}, each after the types of its
   * fields.
   */
  private static final List<String> PARAMETERS =
      List.of(
          "FloatingPointRange",
          "IntegerRange",
          "ParameterDescriptor",
          "ParameterType",
          "ParameterValue");

  private JavaNode() {}

  static boolean isOnClassPath() {
    return JavaNode.class.getClassLoader().getResource("org/ros2/rcljava/RCLJava.class") != null;
  }

  /** See {@link Rcl.Owner}. */
  static Runnable adopt(long contextHandle, long nodeHandle) {
    try {
      loadLibraries();
      Object context =
          type(RCLJAVA + "contexts.ContextImpl")
              .getConstructor(long.class)
              .newInstance(contextHandle);
      Object node = newNode(nodeHandle, context);
      Method dispose = type(RCLJAVA + "interfaces.Disposable").getMethod("dispose");
      return () -> {
        try {
          dispose.invoke(node);
          dispose.invoke(context);
        } catch (ReflectiveOperationException e) {
          throw new TransportException("rcljava cannot dispose of its node: " + causeOf(e), e);
        }
      };
    } catch (ReflectiveOperationException | LinkageError e) {
      throw new TransportException(
          "rcljava is incomplete, or its workspace's setup file was not sourced: " + causeOf(e), e);
    }
  }

  /** Here a missing library is an exception, while rcljava's initializers call System.exit. */
  private static void loadLibraries() throws ReflectiveOperationException {
    Class<?> loader = type(RCLJAVA + "common.JNIUtils");
    for (String name : CORE) {
      loader.getMethod("loadImplementation", Class.class).invoke(null, type(RCLJAVA + name));
    }
    for (String name : PARAMETERS) {
      loader
          .getMethod("loadTypesupport", Class.class)
          .invoke(null, type("rcl_interfaces.msg." + name));
    }
  }

  private static Object newNode(long handle, Object context) throws ReflectiveOperationException {
    Class<?> node = type(RCLJAVA + "node.NodeImpl");
    Class<?> contextType = type(RCLJAVA + "contexts.Context");
    try {
      return node.getConstructor(long.class, contextType, boolean.class)
          .newInstance(handle, context, false);
    } catch (NoSuchMethodException notMain) {
      Class<?> type = type(RCLJAVA + "node.NodeOptions");
      Object options = type.getConstructor().newInstance();
      type.getMethod("setContext", contextType).invoke(options, context);
      type.getMethod("setStartParameterServices", boolean.class).invoke(options, false);
      return node.getConstructor(long.class, type).newInstance(handle, options);
    }
  }

  private static Class<?> type(String name) throws ClassNotFoundException {
    return Class.forName(name, /* initialize= */ false, JavaNode.class.getClassLoader());
  }

  private static Throwable causeOf(Throwable e) {
    return e instanceof InvocationTargetException call ? call.getTargetException() : e;
  }
}
