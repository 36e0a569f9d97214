package dev.belay.rcljava.binding;

import dev.belay.ros2.transport.TransportException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.ros2.rcljava.RCLJava;
import org.ros2.rcljava.client.ClientImpl;
import org.ros2.rcljava.executors.BaseExecutor;
import org.ros2.rcljava.interfaces.MessageDefinition;
import org.ros2.rcljava.service.RMWRequestId;

/**
 * The private native methods beneath rcljava's executor. The executor itself will not do: it sends
 * a service's reply as soon as the callback returns, whereas an action's result comes later; it
 * throws on a second reply to a request; and it leaks a wait set on every spin.
 */
final class Natives {
  private static final List<String> NEEDED =
      List.of(
          "CreateContextHandle",
          "CreateNodeHandle",
          "DisposeWaitSet",
          "GetRMWIdentifier",
          "GetZeroInitializedWaitSet",
          "SendClientRequest",
          "SendServiceResponse",
          "Take",
          "TakeRequest",
          "TakeResponse",
          "Wait",
          "WaitSetAddClient",
          "WaitSetAddService",
          "WaitSetAddSubscription",
          "WaitSetAddTimer",
          "WaitSetClear",
          "WaitSetClientIsReady",
          "WaitSetInit",
          "WaitSetServiceIsReady",
          "WaitSetSubscriptionIsReady");

  private final Map<String, Method> methods = new HashMap<>();

  /** Fails now if one is missing, rather than when a cancel has to leave. */
  Natives() {
    Libraries.loadCore();
    for (Class<?> owner : List.of(RCLJava.class, BaseExecutor.class, ClientImpl.class)) {
      for (Method method : owner.getDeclaredMethods()) {
        if (Modifier.isNative(method.getModifiers())) {
          method.setAccessible(true);
          methods.put(method.getName().replaceFirst("^native", ""), method);
        }
      }
    }
    NEEDED.forEach(this::method);
  }

  /** Calls the method {@code native<name>}. */
  @Nullable Object call(String name, Object... arguments) {
    try {
      return method(name).invoke(null, arguments);
    } catch (InvocationTargetException e) {
      throw new TransportException(String.valueOf(e.getTargetException().getMessage()), e);
    } catch (IllegalAccessException e) {
      throw new TransportException("cannot call rcljava's native" + name, e);
    }
  }

  long callForLong(String name, Object... arguments) {
    return (Long) Objects.requireNonNull(call(name, arguments));
  }

  /** Fills {@code message} with a request or a response, and returns its id if there was one. */
  @Nullable RMWRequestId take(String name, long handle, MessageDefinition message) {
    return (RMWRequestId) call(name, withMessage(name, message, handle));
  }

  long sendRequest(long client, MessageDefinition request) {
    return callForLong("SendClientRequest", withMessage("SendClientRequest", request, client));
  }

  void sendResponse(long service, RMWRequestId id, MessageDefinition response) {
    call("SendServiceResponse", withMessage("SendServiceResponse", response, service, id));
  }

  /** Adds a message and its functions. Only some revisions want both converters when sending. */
  private Object[] withMessage(String name, MessageDefinition message, Object... first) {
    List<Object> arguments = new ArrayList<>(List.of(first));
    arguments.add(message.getFromJavaConverterInstance());
    if (method(name).getParameterCount() == first.length + 4) {
      arguments.add(message.getToJavaConverterInstance());
    }
    arguments.add(message.getDestructorInstance());
    arguments.add(message);
    return arguments.toArray();
  }

  private Method method(String name) {
    Method method = methods.get(name);
    if (method == null) {
      throw new TransportException(
          "this revision of rcljava is not supported: it has no method native" + name);
    }
    return method;
  }
}
