package dev.belay.nav2.actions;

import dev.belay.core.Input;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.interfaces.builtin_interfaces.Duration;
import dev.belay.interfaces.geometry_msgs.Point;
import dev.belay.interfaces.nav2_msgs.AssistedTeleop;
import dev.belay.interfaces.nav2_msgs.BackUp;
import dev.belay.interfaces.nav2_msgs.DriveOnHeading;
import dev.belay.interfaces.nav2_msgs.Spin;
import dev.belay.interfaces.nav2_msgs.Wait;
import dev.belay.msg.ActionType;
import dev.belay.msg.Message;
import dev.belay.nav2.support.Checks;
import dev.belay.ros2.Remainder;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.text.Angles;
import java.util.List;
import java.util.Optional;

/** The actions of Nav2's behavior server. */
public final class BehaviorActions {
  private static final Input<Double> TIME_ALLOWANCE =
      number("time_allowance", 10, "The time limit in seconds; 0 or less for no limit");

  private static final double QUARTER_TURN = 1.57;
  private static final Input<Object> SPIN_DIST =
      Port.input(
              "spin_dist",
              Object.class,
              "The anticlockwise angle, in radians or with a unit such as 90deg")
          .withDefault(QUARTER_TURN);
  private static final Input<Double> BACKUP_DIST = number("backup_dist", 0.15, "Metres to back up");
  private static final Input<Double> BACKUP_SPEED =
      number("backup_speed", 0.025, "The speed in m/s");
  private static final Input<Double> DISTANCE = number("dist_to_travel", 0.15, "Metres to drive");
  private static final Input<Double> SPEED = number("speed", 0.025, "The speed in m/s");
  private static final Input<Double> WAIT_DURATION = number("wait_duration", 1, "Seconds to wait");
  private static final Input<Boolean> IS_RECOVERY =
      Port.input(
          "is_recovery",
          Boolean.class,
          "Whether this action adds 1 to the entry number_recoveries");
  private static final Input<Boolean> SPIN_IS_RECOVERY = IS_RECOVERY.withDefault(true);
  private static final Input<Boolean> TELEOP_IS_RECOVERY = IS_RECOVERY.withDefault(false);

  private static final Input<Boolean> NO_CHECKS =
      Port.input(
              "disable_collision_checks",
              Boolean.class,
              "Whether the robot ignores obstacles. Needs Kilted or later")
          .withDefault(false);

  /** To register. */
  public static final List<NodeType> TYPES =
      List.of(
          CodedAction.type(
              "Spin",
              "Turns on the spot",
              SpinNode::new,
              SPIN_DIST,
              TIME_ALLOWANCE,
              SPIN_IS_RECOVERY,
              NO_CHECKS),
          CodedAction.type(
              "BackUp",
              "Drives straight backwards",
              BackUpNode::new,
              BACKUP_DIST,
              BACKUP_SPEED,
              TIME_ALLOWANCE,
              NO_CHECKS),
          CodedAction.type(
              "DriveOnHeading",
              "Drives straight ahead",
              DriveNode::new,
              DISTANCE,
              SPEED,
              TIME_ALLOWANCE,
              NO_CHECKS),
          CodedAction.type(
              "Wait",
              "Sends a goal that makes the behavior server wait",
              WaitNode::new,
              WAIT_DURATION),
          CodedAction.type(
              "AssistedTeleop",
              "Lets an operator drive, and avoids obstacles",
              TeleopNode::new,
              TIME_ALLOWANCE,
              TELEOP_IS_RECOVERY));

  private BehaviorActions() {}

  private static Input<Double> number(String name, double value, String description) {
    return Port.input(name, Double.class, description).withDefault(value);
  }

  private abstract static class Behavior<G> extends CodedAction<G> {
    Behavior(NodeConfig config, ActionType<G, ?, ?> type, String defaultName) {
      super(config, type, defaultName);
    }

    final float finite(Input<Double> port) {
      return (float) Checks.finite(port, read(port));
    }

    final Point ahead(Input<Double> port) {
      return new Point(Checks.finite(port, read(port)), 0, 0);
    }

    final Duration allowance() {
      double seconds = read(TIME_ALLOWANCE);
      return Checks.seconds(
          TIME_ALLOWANCE, seconds < 0 || seconds >= Integer.MAX_VALUE ? 0 : seconds);
    }

    final G counted(boolean isRecovery, G goal) {
      if (isRecovery) {
        countRecovery(blackboard());
      }
      return goal;
    }
  }

  /** A behavior that goes a distance or an angle from where the robot is. */
  private abstract static class Move<G> extends Behavior<G> {
    private final String progressField;
    private final Travel travel = new Travel();

    Move(NodeConfig config, ActionType<G, ?, ?> type, String defaultName, String progressField) {
      super(config, type, defaultName);
      this.progressField = progressField;
    }

    abstract G wholeMove();

    /** The goal's distance or angle, with its sign. */
    abstract double extentOf(G goal);

    abstract G withExtent(G goal, double extent);

    @Override
    protected final G goal() {
      travel.begin();
      return wholeMove();
    }

    @Override
    protected final Status onFeedback(Message feedback) {
      travel.report(feedback.getDouble(progressField));
      return Status.RUNNING;
    }

    @Override
    protected final Remainder<G> remainder(G interrupted, Optional<Message> feedback) {
      if (feedback.isEmpty() || !Double.isFinite(feedback.get().getDouble(progressField))) {
        return new Remainder.Unknown<>();
      }
      onFeedback(feedback.get());
      double whole = extentOf(interrupted);
      double left = travel.leftOf(whole);
      return left > 0
          ? new Remainder.Part<>(withExtent(interrupted, Math.copySign(left, whole)))
          : new Remainder.Nothing<>();
    }

    @Override
    protected final void remember(Memory memory) {
      super.remember(memory);
      travel.remember(memory);
    }
  }

  private static final class SpinNode extends Move<Spin.Goal> {
    SpinNode(NodeConfig config) {
      super(config, Spin.TYPE, "spin", "angular_distance_traveled");
      if (config.isGiven(SPIN_DIST)) {
        config.checkAtLoad(SPIN_DIST, Angles::spin);
      }
    }

    @Override
    double extentOf(Spin.Goal goal) {
      return goal.targetYaw();
    }

    @Override
    Spin.Goal withExtent(Spin.Goal goal, double extent) {
      return goal.toBuilder().targetYaw((float) extent).build();
    }

    @Override
    Spin.Goal wholeMove() {
      double angle = config().isGiven(SPIN_DIST) ? Angles.spin(read(SPIN_DIST)) : QUARTER_TURN;
      var goal =
          new Spin.Goal((float) Checks.finite(SPIN_DIST, angle), allowance(), read(NO_CHECKS));
      return counted(read(SPIN_IS_RECOVERY), goal);
    }
  }

  private static final class BackUpNode extends Move<BackUp.Goal> {
    BackUpNode(NodeConfig config) {
      super(config, BackUp.TYPE, "backup", "distance_traveled");
    }

    @Override
    double extentOf(BackUp.Goal goal) {
      return goal.target().x();
    }

    @Override
    BackUp.Goal withExtent(BackUp.Goal goal, double extent) {
      return goal.toBuilder().target(new Point(extent, 0, 0)).build();
    }

    @Override
    BackUp.Goal wholeMove() {
      return counted(
          true,
          new BackUp.Goal(ahead(BACKUP_DIST), finite(BACKUP_SPEED), allowance(), read(NO_CHECKS)));
    }
  }

  private static final class DriveNode extends Move<DriveOnHeading.Goal> {
    DriveNode(NodeConfig config) {
      super(config, DriveOnHeading.TYPE, "drive_on_heading", "distance_traveled");
    }

    @Override
    double extentOf(DriveOnHeading.Goal goal) {
      return goal.target().x();
    }

    @Override
    DriveOnHeading.Goal withExtent(DriveOnHeading.Goal goal, double extent) {
      return goal.toBuilder().target(new Point(extent, 0, 0)).build();
    }

    @Override
    DriveOnHeading.Goal wholeMove() {
      return new DriveOnHeading.Goal(ahead(DISTANCE), finite(SPEED), allowance(), read(NO_CHECKS));
    }
  }

  private static final class WaitNode extends Behavior<Wait.Goal> {
    WaitNode(NodeConfig config) {
      super(config, Wait.TYPE, "wait");
    }

    @Override
    protected boolean movesRobot() {
      return false;
    }

    /** Nav2 drops the sign too. */
    @Override
    protected Wait.Goal goal() {
      return counted(
          true, new Wait.Goal(Checks.seconds(WAIT_DURATION, Math.abs(read(WAIT_DURATION)))));
    }

    @Override
    protected Remainder<Wait.Goal> remainder(Wait.Goal interrupted, Optional<Message> feedback) {
      return feedback.isEmpty()
          ? new Remainder.Again<>()
          : new Remainder.Part<>(
              new Wait.Goal(Duration.TYPE.fromMessage(feedback.get().getMessage("time_left"))));
    }
  }

  private static final class TeleopNode extends Behavior<AssistedTeleop.Goal> {
    TeleopNode(NodeConfig config) {
      super(config, AssistedTeleop.TYPE, "assisted_teleop");
    }

    @Override
    protected AssistedTeleop.Goal goal() {
      return counted(read(TELEOP_IS_RECOVERY), new AssistedTeleop.Goal(allowance()));
    }

    /**
     * The server aborts the goal when its time is up. That is a success, unless the node is a
     * recovery.
     */
    @Override
    Status verdictOn(FailureReason reason) {
      return Status.of(reason == FailureReason.ABORTED && !read(TELEOP_IS_RECOVERY));
    }
  }
}
