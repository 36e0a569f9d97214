package dev.belay.sim.robot;

import static dev.belay.sim.robot.GoalServer.Manner.NAV2;
import static dev.belay.sim.robot.GoalServer.Manner.NAV2_DRIVING;

import dev.belay.interfaces.builtin_interfaces.Duration;
import dev.belay.interfaces.geometry_msgs.Point;
import dev.belay.interfaces.nav2_msgs.BackUp;
import dev.belay.interfaces.nav2_msgs.DriveOnHeading;
import dev.belay.interfaces.nav2_msgs.Spin;
import dev.belay.interfaces.nav2_msgs.Wait;
import org.jspecify.annotations.Nullable;

/** What Nav2's behavior server offers. */
record BehaviorServers(Endpoints endpoints, World world) {
  private static final double CLOSE_ENOUGH = 0.002;
  private static final double STAND_OFF = 0.1;

  void start() {
    endpoints.action(Spin.TYPE, "spin", NAV2_DRIVING, this::spin);
    endpoints.action(BackUp.TYPE, "backup", NAV2_DRIVING, this::backUp);
    endpoints.action(DriveOnHeading.TYPE, "drive_on_heading", NAV2_DRIVING, this::driveOn);
    endpoints.action(Wait.TYPE, "wait", NAV2, goal -> new Pause(Wire.seconds(goal.time())));
  }

  private Job<Spin.Feedback> spin(Spin.Goal goal) {
    if (!Float.isFinite(goal.targetYaw())) {
      return seconds -> Ending.aborted(Spin.Result.UNKNOWN, "the angle is not a number");
    }
    var turn = new Turn(goal.targetYaw());
    return Job.of(
        allowing(goal.timeAllowance(), Spin.Result.TIMEOUT, turn),
        () -> new Spin.Feedback((float) turn.turned));
  }

  /** Nav2 backs up whatever the signs are. */
  private Job<BackUp.Feedback> backUp(BackUp.Goal goal) {
    double metres = -Math.abs(goal.target().x());
    if (!isStraight(goal.target(), goal.speed())) {
      return seconds -> Ending.aborted(BackUp.Result.INVALID_INPUT, "it can only back straight up");
    }
    var drive = new Straight(world, metres, Math.abs(goal.speed()), BackUp.Result.COLLISION_AHEAD);
    drive.looksAhead = !goal.disableCollisionChecks();
    return Job.of(
        allowing(goal.timeAllowance(), BackUp.Result.TIMEOUT, drive::step),
        () -> new BackUp.Feedback((float) drive.travelled()));
  }

  private Job<DriveOnHeading.Feedback> driveOn(DriveOnHeading.Goal goal) {
    double metres = goal.target().x();
    if (!isStraight(goal.target(), goal.speed()) || (metres > 0) != (goal.speed() > 0)) {
      return seconds ->
          Ending.aborted(
              DriveOnHeading.Result.INVALID_INPUT,
              "the target must be straight ahead or behind, and the speed must have the same sign");
    }
    var drive =
        new Straight(world, metres, Math.abs(goal.speed()), DriveOnHeading.Result.COLLISION_AHEAD);
    drive.looksAhead = !goal.disableCollisionChecks();
    return Job.of(
        allowing(goal.timeAllowance(), DriveOnHeading.Result.TIMEOUT, drive::step),
        () -> new DriveOnHeading.Feedback((float) drive.travelled()));
  }

  private static boolean isStraight(Point target, float speed) {
    return target.y() == 0 && target.z() == 0 && Double.isFinite(target.x() + speed);
  }

  /** An allowance of zero is no limit. */
  private static Job<Void> allowing(Duration allowance, int timeoutCode, Job<Void> job) {
    double limit = Wire.seconds(allowance);
    return new Job<>() {
      private double elapsed;

      @Override
      public @Nullable Ending step(double seconds) {
        elapsed += seconds;
        return limit > 0 && elapsed > limit
            ? Ending.aborted(timeoutCode, "its time allowance has run out")
            : job.step(seconds);
      }
    };
  }

  /** Drives forwards or, for a negative distance, backwards. */
  static final class Straight {
    private final World world;
    private final PlanarPose start;
    private final double metres;
    private final double speed;
    private final int collisionCode;

    /** If false, the base drives up to an obstacle and keeps pushing. */
    boolean looksAhead = true;

    Straight(World world, double metres, double speed, int collisionCode) {
      this.world = world;
      this.metres = metres;
      this.speed = speed;
      this.collisionCode = collisionCode;
      start = world.base.pose;
    }

    double travelled() {
      return start.distanceTo(world.base.pose);
    }

    @Nullable Ending step(double unusedSeconds) {
      double left = Math.abs(metres) - travelled();
      if (left < CLOSE_ENOUGH) {
        return world.base.isStill() ? Ending.SUCCEEDED : null;
      }
      PlanarPose next = world.base.pose.ahead(Math.copySign(Math.min(left, STAND_OFF), metres));
      boolean blocked = metres > 0 && world.faults.contains(Fault.BLOCKED_PATH);
      if (looksAhead && (blocked || !world.map.isFree(next))) {
        return Ending.aborted(collisionCode, "something is in the way");
      }
      world.base.command(blocked ? 0 : Base.approachSpeed(Math.copySign(left, metres), speed), 0);
      return null;
    }
  }

  private final class Turn implements Job<Void> {
    private final Base base = world.base;
    private final double radians;
    private PlanarPose last;
    private double turned;

    Turn(double radians) {
      this.radians = radians;
      last = base.pose;
    }

    @Override
    public @Nullable Ending step(double seconds) {
      turned += last.turnTo(base.pose.yaw());
      last = base.pose;
      if (Math.abs(radians - turned) < CLOSE_ENOUGH) {
        return base.isStill() ? Ending.SUCCEEDED : null;
      }
      base.command(0, Base.approachTurnRate(radians - turned));
      return null;
    }
  }

  private static final class Pause implements Job<Wait.Feedback> {
    private double left;

    Pause(double seconds) {
      left = seconds;
    }

    @Override
    public @Nullable Ending step(double seconds) {
      left -= seconds;
      return left > 0 ? null : Ending.SUCCEEDED;
    }

    @Override
    public Wait.Feedback feedback() {
      return new Wait.Feedback(Wire.duration(left));
    }
  }
}
