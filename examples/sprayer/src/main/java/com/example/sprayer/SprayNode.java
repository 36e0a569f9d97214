package com.example.sprayer;

import com.example.sprayer_msgs.Spray;
import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.ros2.RosActionNode;
import dev.belay.ros2.action.FailureReason;

/**
 * Sprays, and stops before the tank runs dry. Halting it cancels the goal, with no code for that.
 */
final class SprayNode extends RosActionNode<Spray.Goal, Spray.Feedback, Spray.Result> {
  private static final Input<Double> LITRES =
      Port.input("litres", Double.class, "How much to spray").required();
  private static final Input<Double> RESERVE =
      Port.input("reserve", Double.class, "The share of the tank to leave").withDefault(0.05);
  private static final Output<Double> USED =
      Port.output("litres_used", Double.class, "How much was sprayed");

  static final NodeType TYPE =
      type("Spray", SprayNode::new)
          .withDescription("Sprays liquid")
          .withPorts(LITRES, RESERVE, USED);

  private SprayNode(NodeConfig config) {
    super(config, Spray.TYPE, "spray");
  }

  @Override
  protected Spray.Goal goal() {
    double litres = read(LITRES);
    if (!(litres > 0)) {
      throw new IllegalArgumentException("litres must be above 0, not " + litres);
    }
    return Spray.Goal.builder().litres(litres).build();
  }

  @Override
  protected Status onFeedback(Spray.Feedback feedback) {
    return feedback.tankLevel() > read(RESERVE)
        ? Status.RUNNING
        : fail(FailureReason.ABORTED, "the tank is down to its reserve");
  }

  @Override
  protected Status onResult(Spray.Result result) {
    write(USED, result.litresUsed());
    return Status.SUCCESS;
  }
}
