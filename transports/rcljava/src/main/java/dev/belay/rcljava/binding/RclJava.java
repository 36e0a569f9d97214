package dev.belay.rcljava.binding;

import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Origin;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import dev.belay.transport.rcl.Rcl;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.ros2.rcljava.node.Node;
import org.ros2.rcljava.publisher.Publisher;

/** Belay inside an application that already uses rcljava. */
public final class RclJava {
  private RclJava() {}

  /**
   * A transport whose topics and services belong to the application's node.
   *
   * <p>The transport has its own thread, so the application may spin the node as before, or not at
   * all. Closing it leaves the node as it was. Close Belay before the node is disposed or rcljava
   * is shut down: either of those closes the transport safely, but no goal can be cancelled after.
   *
   * @throws TransportException if the node is disposed, or Belay was built without ROS 2
   */
  public static Transport transportOn(Node node) {

    if (node.getHandle() == 0) {
      throw new TransportException("the node is disposed");
    }
    CompletableFuture<Transport> transport = new CompletableFuture<>();
    Publisher<?> tripwire = onDisposal(() -> transport.join().close());
    transport.complete(
        Rcl.transportOn(
            node.getHandle(),
            new NodeName(node.getNamespace(), node.getName()),
            new Origin("rcljava", new Reach.Graph(), System.getenv()),
            () -> node.removePublisher(tripwire)));
    node.getPublishers().add(tripwire);
    return transport.join();
  }

  /**
   * A node disposes its publishers before it frees itself, which is the only notice that it gives.
   * Executors ask a publisher for nothing but its event handlers.
   */
  private static Publisher<?> onDisposal(Runnable action) {
    return (Publisher<?>)
        Proxy.newProxyInstance(
            Publisher.class.getClassLoader(),
            new Class<?>[] {Publisher.class},
            (self, method, arguments) ->
                switch (method.getName()) {
                  case "dispose" -> {
                    action.run();
                    yield null;
                  }
                  case "getEventHandlers" -> List.of();
                  case "getHandle" -> 0L;
                  case "equals" -> self == arguments[0];
                  case "hashCode" -> System.identityHashCode(self);
                  case "toString" -> "Belay's transport";
                  default -> throw new UnsupportedOperationException("not a real publisher");
                });
  }
}
