package dev.belay.ros2.endpoint;

import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The publishers and service clients of one ROS context. They last as long as the context, so that
 * a tree's last message is still sent, a latched message stays, and the next tree need not wait for
 * discovery.
 */
public final class SharedEndpoints {

  /** A publisher, and since when it has been looking for subscribers. */
  public record Outlet(
      String name, MessageLayout layout, Qos qos, Publisher endpoint, long openedAt) {}

  private final RosContext ros;
  private final Map<List<Object>, SharedClient> clients = new HashMap<>();
  private final Map<List<Object>, Outlet> outlets = new HashMap<>();

  private SharedEndpoints(RosContext ros) {
    this.ros = ros;
  }

  /** The context's one instance. */
  public static SharedEndpoints of(RosContext ros) {
    return ros.shared(SharedEndpoints.class, () -> new SharedEndpoints(ros));
  }

  /** Opens it on first use. The name is fully qualified. */
  public synchronized SharedClient client(String name, String type) {
    ServiceLayout layout = ros.interfaces().service(type);
    return clients.computeIfAbsent(List.of(name, type), key -> new SharedClient(ros, name, layout));
  }

  /** Opens a publisher on first use. The name is fully qualified. */
  public synchronized Outlet outlet(String name, String type, Qos qos) {
    MessageLayout layout = ros.interfaces().message(type);
    return outlets.computeIfAbsent(
        List.of(name, type, qos),
        key ->
            new Outlet(
                name,
                layout,
                qos,
                ros.transport().publisher(name, layout, qos),
                ros.scheduler().nanos()));
  }
}
