package dev.belay.nav2.conditions;

import dev.belay.core.Input;
import dev.belay.core.Leaf;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import java.util.Optional;

/** Reads a flag that the application sets once the robot knows where it is. */
public final class InitialPoseReceived extends Leaf {
  private static final Input<Boolean> RECEIVED =
      Port.input(
          "initial_pose_received", Boolean.class, "The flag; by default the entry of that name");

  /** To register. */
  public static final NodeType TYPE =
      NodeType.condition("InitialPoseReceived", InitialPoseReceived::new)
          .withDescription(
              "Succeeds if a flag says that the robot has its initial pose. Fails if the flag"
                  + " has no value")
          .withPorts(RECEIVED);

  private InitialPoseReceived(NodeConfig config) {
    super(config);
  }

  @Override
  protected Status tick() {
    Optional<Boolean> flag =
        config().isGiven(RECEIVED)
            ? readOptional(RECEIVED)
            : blackboard().get(RECEIVED.name(), Boolean.class);
    if (flag.isEmpty()) {
      config().explainFailure("", "nothing has set " + RECEIVED);
    }
    return Status.of(flag.orElse(false));
  }
}
