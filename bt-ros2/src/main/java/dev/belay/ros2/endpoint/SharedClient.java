package dev.belay.ros2.endpoint;

import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.graph.Need;
import dev.belay.ros2.lifecycle.Lifecycles;
import dev.belay.ros2.transport.ServiceClient;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The client of one service, with what is known of its server. Thread-safe. */
public final class SharedClient {
  /** Every node has these services, and they are how an inactive one is set up and activated. */
  private static final List<String> MANAGEMENT = List.of("lifecycle_msgs/", "rcl_interfaces/");

  private final String name;
  private final ServiceLayout layout;
  private final ServiceClient endpoint;
  private final @Nullable Lifecycles lifecycles;
  private volatile boolean wasUsable;

  SharedClient(RosContext ros, String name, ServiceLayout layout) {
    this.name = name;
    this.layout = layout;
    this.endpoint = ros.transport().client(name, layout);
    this.lifecycles =
        MANAGEMENT.stream().anyMatch(layout.name()::startsWith)
            ? null
            : ros.shared(
                Lifecycles.class,
                () -> new Lifecycles(ros.transport(), ros.interfaces(), ros.scheduler()));
  }

  public String name() {
    return name;
  }

  public ServiceLayout layout() {
    return layout;
  }

  public ServiceClient endpoint() {
    return endpoint;
  }

  public Need.Finding look() {
    Need.Finding finding = Need.Finding.of(endpoint);
    String refusal = endpoint.refusal().orElse(null);
    if (refusal != null && !(finding instanceof Need.Finding.Misfit)) {
      return new Need.Finding.Inactive(refusal);
    }
    if (finding instanceof Need.Finding.Ready
        && lifecycles != null
        && lifecycles.of(name, endpoint.peers()) instanceof Lifecycles.Activity.Inactive inactive) {
      return new Need.Finding.Inactive(inactive.why());
    }
    if (finding instanceof Need.Finding.Ready) {
      wasUsable = true;
    }
    return finding;
  }

  public boolean isUsable() {
    return look() instanceof Need.Finding.Ready;
  }

  public boolean wasEverUsable() {
    return wasUsable;
  }

  /** Describes the service, for a user who waits for it. */
  public String describe() {
    return "the service "
        + name
        + (look() instanceof Need.Finding.Inactive inactive ? ": " + inactive.why() : "");
  }

  public String whyUnusable() {
    return look() instanceof Need.Finding.Inactive inactive
        ? name + ": " + inactive.why()
        : "no server of " + name + " (" + layout.name() + ") was found";
  }
}
