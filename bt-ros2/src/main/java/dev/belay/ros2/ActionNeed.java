package dev.belay.ros2;

import dev.belay.core.NodeConfig;
import dev.belay.core.PortException;
import dev.belay.msg.ActionType;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.Readiness;
import dev.belay.ros2.graph.Need;
import dev.belay.ros2.graph.Needs;
import dev.belay.ros2.internal.ActionName;
import dev.belay.ros2.transport.Remapping;

/** Tells {@link Needs} of a node's action. */
public final class ActionNeed {
  private static final String KIND = "action";

  private ActionNeed() {}

  /** For the constructor of a node that has the ports of {@link ActionName}. */
  public static void note(NodeConfig config, String type, String defaultName) {
    Needs.note(config, () -> of(config, type, defaultName));
  }

  private static Need of(NodeConfig config, String type, String defaultName) {
    RosContext ros = config.service(RosContext.class);
    String name;
    try {
      name = ActionName.read(config, defaultName);
    } catch (PortException e) {
      return Need.unnamed(KIND, ActionName.key(config).orElseThrow(), type);
    }
    return new Need(
        KIND,
        ros.resolve(Remapping.Kind.ACTION, name),
        type,
        Need.Level.ACTIVE,
        () -> findingOf(ros.actionClient(ActionType.dynamic(type), name).readiness()));
  }

  private static Need.Finding findingOf(Readiness readiness) {
    if (readiness instanceof Readiness.Refused refused) {
      return refused.reason() == FailureReason.TYPE_MISMATCH
          ? new Need.Finding.Misfit(refused.why())
          : new Need.Finding.Inactive(refused.why());
    }
    if (readiness instanceof Readiness.Inactive inactive) {
      return new Need.Finding.Inactive(inactive.why());
    }
    return readiness instanceof Readiness.Ready
        ? new Need.Finding.Ready()
        : new Need.Finding.Missing();
  }
}
