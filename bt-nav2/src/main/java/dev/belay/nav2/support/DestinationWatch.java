package dev.belay.nav2.support;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.Port;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import java.util.List;
import java.util.Optional;

/** Notices when the mission's {@code goal} or {@code goals} change. */
public final class DestinationWatch {
  private static final Input<PoseStamped> GOAL =
      Port.input("goal", PoseStamped.class, "The goal to watch; by default the entry of that name");
  private static final Input<List<PoseStamped>> GOALS =
      Port.listInput(
          "goals", PoseStamped.class, "The goals to watch; by default the entry of that name");

  /** To register with the node's own ports. */
  public static final List<Port<?>> PORTS = List.of(GOAL, GOALS);

  private final NodeConfig config;
  private List<Optional<?>> seen = List.of();

  public DestinationWatch(NodeConfig config) {
    this.config = config;
  }

  /** Whether either differs from the last look; true the first time. */
  public boolean hasChanged() {
    List<Optional<?>> before = seen;
    seen = List.of(valueOf(GOAL), valueOf(GOALS));
    return !seen.equals(before);
  }

  /**
   * No default key, since a mission has only one of the two, and the lack of the other must cause
   * no warning.
   */
  private Optional<?> valueOf(Input<?> port) {
    return config.isGiven(port) ? config.readOptional(port) : config.blackboard().get(port.name());
  }
}
