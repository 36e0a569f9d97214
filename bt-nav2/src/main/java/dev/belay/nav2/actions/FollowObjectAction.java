package dev.belay.nav2.actions;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Output;
import dev.belay.core.Port;
import dev.belay.interfaces.builtin_interfaces.Duration;
import dev.belay.interfaces.nav2_msgs.FollowObject;
import dev.belay.msg.Message;
import dev.belay.nav2.support.Checks;
import dev.belay.ros2.Remainder;
import java.util.Optional;

/** The action of Nav2's following server. */
public final class FollowObjectAction extends CodedAction<FollowObject.Goal> {
  private static final Input<String> POSE_TOPIC =
      Port.input("pose_topic", String.class, "The topic that has the object's pose")
          .withDefault("dynamic_pose");
  private static final Input<String> TRACKED_FRAME =
      Port.input("tracked_frame", String.class, "The object's frame. Use it instead of pose_topic");
  private static final Input<Double> MAX_DURATION =
      Port.input("max_duration", Double.class, "Seconds to follow; 0 for no limit")
          .withDefault(0.0);
  private static final Output<Duration> ELAPSED =
      Port.output("total_elapsed_time", Duration.class, "How long the robot followed the object");

  /** To register. */
  public static final NodeType TYPE =
      type(
          "FollowObject",
          "Follows a moving object",
          FollowObjectAction::new,
          POSE_TOPIC,
          TRACKED_FRAME,
          MAX_DURATION,
          ELAPSED);

  private FollowObjectAction(NodeConfig config) {
    super(config, FollowObject.TYPE, "follow_object");
  }

  /**
   * A frame that is given must have a value, or the robot would follow whatever is on the topic.
   */
  @Override
  protected FollowObject.Goal goal() {
    String frame = config().isGiven(TRACKED_FRAME) ? read(TRACKED_FRAME) : "";
    String topic =
        config().isGiven(POSE_TOPIC) ? read(POSE_TOPIC) : POSE_TOPIC.defaultValue().orElseThrow();
    if (frame.isEmpty() && topic.isEmpty()) {
      throw new IllegalArgumentException(
          "neither " + POSE_TOPIC + " nor " + TRACKED_FRAME + " names the object");
    }
    return new FollowObject.Goal(topic, frame, Checks.seconds(MAX_DURATION, read(MAX_DURATION)));
  }

  @Override
  protected Remainder<FollowObject.Goal> remainder(
      FollowObject.Goal interrupted, Optional<Message> feedback) {
    double limit = Checks.inSeconds(interrupted.maxDuration());
    if (limit == 0 || feedback.isEmpty()) {
      return Remainder.againIf(limit == 0);
    }
    double left =
        limit
            - Checks.inSeconds(
                FollowObject.TYPE.feedback().fromMessage(feedback.get()).followingTime());
    Duration rest = Checks.seconds(MAX_DURATION, Math.max(0, left));
    // The server would take a duration of 0 as no limit.
    return Checks.inSeconds(rest) > 0
        ? new Remainder.Part<>(interrupted.toBuilder().maxDuration(rest).build())
        : new Remainder.Nothing<>();
  }

  @Override
  void writeOutputs(Message result, boolean success) {
    write(ELAPSED, FollowObject.TYPE.result().fromMessage(result).totalElapsedTime());
  }
}
