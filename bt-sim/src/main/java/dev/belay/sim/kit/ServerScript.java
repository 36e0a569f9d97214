package dev.belay.sim.kit;

import static java.time.Duration.ofMillis;

import dev.belay.msg.Distro;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a {@link ScriptedServer} behaves. By default it accepts at once, runs each goal until the
 * test ends it, and stops at once when cancelled. Changes apply to the requests that come after
 * them.
 */
public final class ServerScript<F, R> {
  /** What a server does about a cancel. */
  public enum OnCancel {
    /** Ends the goal as cancelled, after the stop time. */
    STOP,
    /** Agrees, but the goal succeeds after the stop time. */
    SUCCEED,
    /** Agrees, but aborts the goal after the stop time. */
    ABORT,
    /** Agrees, and the goal stays CANCELING. */
    NEVER_STOP,
    /** Refuses with code 1, as rclcpp does. */
    REFUSE,
    /** Refuses with code 0 and an empty list, as rclpy does. */
    REFUSE_QUIETLY,
    /** Never reads the request, like a server whose only thread is busy. */
    IGNORE
  }

  /** What a new goal does to one that is running. */
  public enum OnNewGoal {
    /** Nothing: both run. */
    RUN_BOTH,
    /** Aborts the old goal at once. */
    ABORT_OLD,
    /** Replaces the old goal, which stays EXECUTING until the new one ends. */
    ABORT_OLD_LATE,
    /**
     * Waits in Nav2's pending slot until a 20 Hz loop takes it and aborts the old one. The loop
     * also notices cancels; a goal that comes while the old one is stopping is aborted without
     * running.
     */
    NAV2_SLOTS
  }

  record Ending<R>(Duration after, boolean succeeds, @Nullable R result) {}

  record Feedback<F>(Duration period, F value) {}

  volatile Duration acceptTime = Duration.ZERO;
  volatile boolean rejects;
  volatile @Nullable Ending<R> ending;
  volatile @Nullable Feedback<F> feedback;
  volatile OnCancel onCancel = OnCancel.STOP;
  volatile Duration stopTime = Duration.ZERO;
  volatile Duration parkingTime = ofMillis(2);
  volatile OnNewGoal onNewGoal = OnNewGoal.RUN_BOTH;

  volatile boolean nav2;
  volatile @Nullable ScriptedServer<?, ?, ?> inner;

  private final Runnable becomeLifecycleNode;

  ServerScript(Runnable becomeLifecycleNode) {
    this.becomeLifecycleNode = becomeLifecycleNode;
  }

  /** Takes this long to accept or reject. A cancel that comes meanwhile is answered "unknown". */
  public ServerScript<F, R> acceptAfter(Duration time) {
    acceptTime = time;
    return this;
  }

  /** Rejects goals, or accepts them again. */
  public ServerScript<F, R> reject(boolean reject) {
    rejects = reject;
    return this;
  }

  /** Succeeds with a default result. */
  public ServerScript<F, R> succeedAfter(Duration time) {
    ending = new Ending<>(time, true, null);
    return this;
  }

  /** Succeeds with this result. */
  public ServerScript<F, R> succeedAfter(Duration time, R result) {
    ending = new Ending<>(time, true, result);
    return this;
  }

  /** Aborts with a default result. */
  public ServerScript<F, R> abortAfter(Duration time) {
    ending = new Ending<>(time, false, null);
    return this;
  }

  /** Aborts with this result. */
  public ServerScript<F, R> abortAfter(Duration time, R result) {
    ending = new Ending<>(time, false, result);
    return this;
  }

  /** Runs each goal until it is cancelled or the test ends it. */
  public ServerScript<F, R> runForever() {
    ending = null;
    return this;
  }

  /** Publishes this feedback while a goal runs. */
  public ServerScript<F, R> feedbackEvery(Duration period, F value) {
    if (period.isNegative() || period.isZero()) {
      throw new IllegalArgumentException("the feedback period must be above 0");
    }
    feedback = new Feedback<>(period, value);
    return this;
  }

  /** Sets what a cancel leads to. */
  public ServerScript<F, R> onCancel(OnCancel behavior) {
    onCancel = behavior;
    return this;
  }

  /** Takes this long to brake. */
  public ServerScript<F, R> stopAfter(Duration time) {
    stopTime = time;
    return this;
  }

  /** Sets what a second goal leads to. */
  public ServerScript<F, R> onNewGoal(OnNewGoal behavior) {
    onNewGoal = behavior;
    return this;
  }

  /**
   * Behaves like one of Nav2's servers. It is a lifecycle node that is inactive for its first 20
   * ms, takes 100 ms to stop a goal and, for an action of Nav2's, gives feedback at 20 Hz. It parks
   * a goal that comes within 2 ms of a result, and ends one with no waypoints at once.
   */
  public ServerScript<F, R> likeNav2() {
    nav2 = true;
    becomeLifecycleNode.run();
    return onNewGoal(OnNewGoal.NAV2_SLOTS).onCancel(OnCancel.STOP).stopAfter(ofMillis(100));
  }

  /**
   * Behaves like Nav2's navigator: for each goal, it sends an inner goal to another server. When
   * the outer goal ends, it cancels the inner goal only if that has been accepted, and does not
   * wait for the inner goal to end.
   */
  public ServerScript<F, R> likeNav2(ScriptedServer<?, ?, ?> innerServer) {
    inner = innerServer;
    return likeNav2();
  }

  /** Parks a goal that comes within this time of a result, once it is {@link #likeNav2()}. */
  public ServerScript<F, R> parkWithin(Duration time) {
    parkingTime = time;
    return this;
  }

  /**
   * Behaves like {@code joint_trajectory_controller}: it agrees to every cancel and reports on a 20
   * Hz timer. On Humble, a replaced goal's result comes late.
   */
  public ServerScript<F, R> likeTrajectoryController(Distro distro) {
    return onNewGoal(distro == Distro.HUMBLE ? OnNewGoal.ABORT_OLD_LATE : OnNewGoal.ABORT_OLD)
        .onCancel(OnCancel.STOP)
        .stopAfter(ofMillis(50));
  }

  /** Behaves like an rclpy server with no cancel callback, which refuses every cancel. */
  public ServerScript<F, R> likeRclpy() {
    return onNewGoal(OnNewGoal.RUN_BOTH).onCancel(OnCancel.REFUSE_QUIETLY);
  }
}
