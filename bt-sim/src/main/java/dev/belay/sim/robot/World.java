package dev.belay.sim.robot;

import dev.belay.ros2.action.GoalId;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Everything that has a physical state. Its monitor is the one lock of the whole robot. */
final class World {
  private static final double DOCK_REACH = 0.1;
  private static final double CHARGE_PER_SECOND = 0.1;
  private static final double FAULTY_DRAIN_PER_SECOND = 0.02;
  private static final double DRAIN_PER_METRE = 0.001;

  final Base base = new Base();
  final Map<String, Double> joints = new LinkedHashMap<>();
  final Set<Fault> faults = EnumSet.noneOf(Fault.class);
  FloorMap map = FloorMap.DEFAULT;
  double gripper = ArmServers.GRIPPER_OPEN;
  double battery = 1;

  /** Whether its lifecycle node has been activated. */
  boolean started;

  /** How the controller is getting on with its latest path. */
  @Nullable PathFollower following;

  private long goalsSent;

  World() {
    List.of("shoulder", "elbow", "wrist").forEach(joint -> joints.put(joint, 0.0));
  }

  void step(double seconds) {
    base.step(seconds, map);
    double change = -DRAIN_PER_METRE * Math.abs(base.speed);
    if (isDocked()) {
      change = CHARGE_PER_SECOND;
    } else if (faults.contains(Fault.DRAINING_BATTERY)) {
      change = -FAULTY_DRAIN_PER_SECOND;
    }
    battery = Math.max(0, Math.min(1, battery + change * seconds));
  }

  boolean isActive() {
    return started && !faults.contains(Fault.INACTIVE);
  }

  GoalId newGoalId(long nanos) {
    return new GoalId(nanos, ++goalsSent);
  }

  boolean isDocked() {
    return base.isStill() && base.pose.distanceTo(map.dock()) < DOCK_REACH;
  }

  RobotState state() {
    return new RobotState(
        base.pose, base.speed, base.turnRate, joints, gripper, battery, isDocked());
  }
}
