package dev.belay.sim.robot;

import dev.belay.ros2.RosContext;
import dev.belay.ros2.time.Scheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A test bench for trees: a round base, an arm, a gripper and a battery, in a room with a dock. It
 * serves Nav2's and ros2_control's actions in the layouts of its context, and moves in the time of
 * that context's scheduler, real or virtual. It starts at the origin of {@code map}. Thread-safe.
 */
public final class SimulatedRobot implements AutoCloseable {
  private static final long STEP_NANOS = 20_000_000;
  private static final int STEPS_PER_REPORT = 3;

  /** After a longer pause of the process it drops the time, rather than jump. */
  private static final int MOST_STEPS_AT_ONCE = 25;

  private final World world = new World();
  private final Scheduler scheduler;
  private final Journal journal;
  private final Endpoints endpoints;
  private final Sensors sensors;

  // Guarded by the world's lock.
  private long due;
  private int sinceReport;
  private boolean closed;

  private SimulatedRobot(RosContext ros) {
    scheduler = ros.scheduler();
    journal = new Journal(scheduler);
    endpoints = new Endpoints(ros, world, journal);
    sensors = new Sensors(endpoints);
  }

  /**
   * Starts a robot, which runs until it or its context is closed. The listeners hear of every goal
   * from the first on.
   */
  public static SimulatedRobot start(RosContext ros, RobotListener... listeners) {
    var robot = new SimulatedRobot(ros);
    robot.journal.listeners.addAll(List.of(listeners));
    NavigationServers.start(robot.endpoints);
    ArmServers.start(robot.endpoints);
    PlanningServers.start(robot.endpoints);
    BehaviorServers.start(robot.endpoints);
    DockingServers.start(robot.endpoints);
    synchronized (robot.world) {
      robot.sensors.publishMap();
      robot.due = robot.scheduler.nanos();
      robot.scheduler.at(robot.due, robot::catchUp);
    }
    return ros.own(robot);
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

  /** The last 1,000 goals that its servers accepted, oldest first. */
  public List<SeenGoal> goals() {
    synchronized (world) {
      return journal.goals();
    }
  }

  /** Those of {@link #goals()} that went to one action, such as {@code follow_path}. */
  public List<SeenGoal> goals(String action) {
    return goals().stream().filter(goal -> goal.action().equals(action)).toList();
  }

  /** Those of {@link #goals()} that have not ended. */
  public List<SeenGoal> liveGoals() {
    return goals().stream().filter(goal -> !goal.state().isTerminal()).toList();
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
  }
}
