package dev.belay.sim.robot;

import dev.belay.ros2.RosContext;
import dev.belay.ros2.time.Scheduler;
import dev.belay.sim.internal.LifecycleFace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A test bench for trees: a round base, an arm, a gripper and a battery, in a room with a dock. It
 * serves Nav2's and ros2_control's actions in the layouts of its context, and moves in the time of
 * that context's scheduler, real or virtual. It starts at the origin of {@code map}. Thread-safe.
 */
public final class SimulatedRobot implements AutoCloseable {
  private static final long STEP_NANOS = 20_000_000;
  private static final long LEAST_ACTIVATION_NANOS = 5_000_000;
  private static final int STEPS_PER_REPORT = 3;

  /**
   * After a longer pause of the process the robot skips the lost time, so that it does not jump.
   */
  private static final int MOST_STEPS_AT_ONCE = 25;

  private final World world = new World();
  private final Scheduler scheduler;
  private final Journal journal;
  private final Endpoints endpoints;
  private final Sensors sensors;
  private final LifecycleFace lifecycle;

  // Guarded by the world's lock.
  private long due;
  private int sinceReport;
  private boolean closed;

  private SimulatedRobot(RosContext ros) {
    scheduler = ros.scheduler();
    lifecycle = new LifecycleFace(ros.transport(), ros.interfaces(), this::switchTo);
    journal = new Journal(scheduler);
    endpoints = new Endpoints(ros, world, journal);
    sensors = new Sensors(endpoints);
  }

  /**
   * Starts a robot, which runs until it or its context is closed. The listeners are told of every
   * goal from the first on.
   */
  public static SimulatedRobot start(RosContext ros, RobotListener... listeners) {
    return start(ros, Duration.ZERO, listeners);
  }

  /** Starts a robot whose lifecycle node stays inactive for this long, and at least for 5 ms. */
  public static SimulatedRobot start(
      RosContext ros, Duration activation, RobotListener... listeners) {
    var robot = new SimulatedRobot(ros);
    robot.journal.listeners.addAll(List.of(listeners));
    new NavigationServers(robot.endpoints, robot.world).start();
    new ArmServers(robot.endpoints, robot.world).start();
    new PlanningServers(robot.endpoints, robot.world).start();
    new RouteServers(robot.endpoints, robot.world).start();
    new BehaviorServers(robot.endpoints, robot.world).start();
    new DockingServers(robot.endpoints, robot.world).start();
    synchronized (robot.world) {
      robot.sensors.publishMap();
      robot.due = robot.scheduler.nanos();
      robot.scheduler.at(robot.due, robot::catchUp);
      robot.scheduler.at(
          robot.due + Math.max(LEAST_ACTIVATION_NANOS, activation.toNanos()), robot::activate);
    }
    return ros.own(robot);
  }

  private void activate() {
    synchronized (world) {
      world.started = true;
      lifecycle.setActive(world.isActive());
    }
  }

  private boolean switchTo(boolean active) {
    synchronized (world) {
      world.started = active;
      return world.isActive() == active;
    }
  }

  private void catchUp() {
    synchronized (world) {
      if (closed) {
        return;
      }
      long now = scheduler.nanos();
      long steps = (now - due) / STEP_NANOS + 1;
      due += steps * STEP_NANOS;
      scheduler.at(due, this::catchUp);
      for (int i = 0; i < Math.min(steps, MOST_STEPS_AT_ONCE); i++) {
        endpoints.step(STEP_NANOS / 1e9);
        world.step(STEP_NANOS / 1e9);
        sinceReport++;
      }
      if (sinceReport >= STEPS_PER_REPORT) {
        sinceReport = 0;
        sensors.publishState();
      }
    }
  }

  /** Its pose, joints and battery now. */
  public RobotState state() {
    synchronized (world) {
      return world.state();
    }
  }

  /** The room as it is now. */
  public FloorMap map() {
    synchronized (world) {
      return world.map;
    }
  }

  /** The goals that clients gave its servers, among the last 1,000 in all, oldest first. */
  public List<SeenGoal> goals() {
    return seen(goal -> !journal.isInner(goal));
  }

  /** The goals that its servers sent to each other, as the navigator does to the controller. */
  public List<SeenGoal> innerGoals() {
    return seen(journal::isInner);
  }

  private List<SeenGoal> seen(Predicate<SeenGoal> wanted) {
    synchronized (world) {
      return journal.goals().stream().filter(wanted).toList();
    }
  }

  /** Those of {@link #goals()} that went to one action, such as {@code follow_path}. */
  public List<SeenGoal> goals(String action) {
    return goals().stream().filter(goal -> goal.action().equals(action)).toList();
  }

  /** The goals that have not ended, inner ones too. */
  public List<SeenGoal> liveGoals() {
    return seen(goal -> !goal.state().isTerminal());
  }

  /** Starts telling a listener of goals, cancels, ends and service calls. */
  public void addListener(RobotListener listener) {
    journal.listeners.add(listener);
  }

  /** Switches a fault on or off. */
  public void setFault(Fault fault, boolean on) {
    synchronized (world) {
      if (on) {
        world.faults.add(fault);
      } else {
        world.faults.remove(fault);
      }
      lifecycle.setActive(world.isActive());
    }
  }

  /** Sets the battery's charge, from 0 to 1. */
  public void setBattery(double charge) {
    if (!(charge >= 0 && charge <= 1)) {
      throw new IllegalArgumentException("a battery's charge is from 0 to 1, not " + charge);
    }
    synchronized (world) {
      world.battery = charge;
    }
  }

  /**
   * Moves the base at once, as a shove or a jump in its localization would. In metres, along the
   * map's axes.
   */
  public void shove(double x, double y) {
    if (!Double.isFinite(x + y)) {
      throw new IllegalArgumentException("a shove must be finite");
    }
    synchronized (world) {
      PlanarPose pose = world.base.pose;
      world.base.pose = new PlanarPose(pose.x() + x, pose.y() + y, pose.yaw());
    }
  }

  /** Puts an obstacle on the map. Paths through it become invalid, and new ones go around it. */
  public void addObstacle(Box obstacle) {
    changeObstacles(obstacles -> obstacles.add(obstacle));
  }

  /** Takes an obstacle off the map, if it is there. */
  public void removeObstacle(Box obstacle) {
    changeObstacles(obstacles -> obstacles.remove(obstacle));
  }

  private void changeObstacles(Consumer<List<Box>> change) {
    synchronized (world) {
      List<Box> obstacles = new ArrayList<>(world.map.obstacles());
      change.accept(obstacles);
      world.map = new FloorMap(world.map.room(), obstacles, world.map.dock());
      sensors.publishMap();
    }
  }

  /** Ends its live goals and leaves the graph. Later calls do nothing. */
  @Override
  public void close() {
    synchronized (world) {
      if (closed) {
        return;
      }
      closed = true;
    }
    endpoints.close();
    lifecycle.close();
  }
}
