package dev.belay.ros2;

import static java.util.Objects.requireNonNull;

import dev.belay.core.HaltCause;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeConfigException;
import dev.belay.core.NodeType;
import dev.belay.core.PortException;
import dev.belay.core.StatefulAction;
import dev.belay.core.Status;
import dev.belay.msg.ActionLayout;
import dev.belay.msg.ActionType;
import dev.belay.msg.Message;
import dev.belay.ros2.action.ActionClient;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.action.SendOptions;
import dev.belay.ros2.action.StopMessage;
import dev.belay.ros2.action.client.ChannelClient;
import dev.belay.ros2.internal.Clearance;
import dev.belay.ros2.internal.Saves;
import dev.belay.ros2.transport.Remapping;
import dev.belay.ros2.transport.TransportException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A leaf that runs a ROS 2 action, and whose goal does not outlive it. It submits the goal in
 * {@link #onStart}, polls in {@link #onRunning}, and cancels in {@link #onHalted} or whenever else
 * it ends with the goal still live.
 *
 * <p>Implement {@link #goal}, and register the class with {@link #type}. All hooks run on the
 * ticking thread, and must not block. The tree needs a {@link RosContext} among its services.
 *
 * @param <G> the goal
 * @param <F> the feedback
 * @param <R> the result
 */
public abstract class RosActionNode<G, F, R> extends StatefulAction {
  private static final Logger LOG = LoggerFactory.getLogger(RosActionNode.class);

  private final RosContext ros;
  private final TypeChoice<G, F, R> types;
  private final String defaultName;
  private final GoalScope scope;
  private final Clearance clearance;
  private final TreeLease lease;
  private final Launch launch;
  private final Resumption<G, F, R> resumption;
  private final Saves saves;

  private final ActionErrors<R> errors;

  private @Nullable ActionRun<F, R> run;
  private boolean active;

  /** Whether a pause has ended the run, so that no {@code onHalted} will come for it. */
  private boolean stoppedByPause;

  private GoalResult.@Nullable Failed<R> pendingFailure;
  private long startedAt;
  private boolean mayStillSendStopGoal;

  /**
   * Makes a node, and starts to look for its server.
   *
   * @param defaultName the action's name when the tree gives none; empty if the tree must
   */
  protected RosActionNode(NodeConfig config, ActionType<G, F, R> type, String defaultName) {
    this(config, List.of(type), defaultName);
  }

  /**
   * Makes a node whose server may have any of several types. Each start waits for the server, and
   * {@link #layout} then gives its type. A transport that cannot see the graph takes the first
   * type.
   */
  protected RosActionNode(NodeConfig config, List<ActionType<G, F, R>> types, String defaultName) {
    super(config);
    this.ros = config.service(RosContext.class);

    this.defaultName = defaultName;
    this.scope = GoalScope.of(config);
    this.clearance = new Clearance(config);
    this.lease = TreeLease.of(config);
    this.launch = new Launch(this, ros, clearance);
    this.saves = Saves.of(config);
    this.errors = new ActionErrors<>(config);

    try {
      this.types = new TypeChoice<>(ros, types);
      ActionPorts.check(config);

      ActionName.atLoad(config, this.types.names(), defaultName).ifPresent(this::findServerEarly);

    } catch (IllegalArgumentException | TransportException e) {
      throw new NodeConfigException(String.valueOf(e.getMessage()));
    }
    resumption = new Resumption<>(config, this.types);
    ResourceCheck.add(config, this::resourcesNow);
    ros.closeAtShutdown(config.tree());
  }

  /** A node type with the ports that every action node has. Add the node's own to it. */
  public static NodeType type(
      String id, Function<NodeConfig, ? extends RosActionNode<?, ?, ?>> factory) {
    return NodeType.action(id, factory).withPorts(ActionName.PORTS).withPorts(ActionPorts.ALL);
  }

  private void findServerEarly(String name) {
    if (config().isCheckOnly()) {
      ros.resolve(Remapping.Kind.ACTION, name);
    } else if (types.choose(name)) {
      ros.actionClient(types.current().onTheWire(), name);
    }
  }

  /**
   * Builds the goal, each time that the node starts. To refuse, throw {@link
   * IllegalArgumentException}: the node then fails with {@code INVALID_GOAL} and sends nothing, as
   * it does if a port cannot be read.
   */
  protected abstract G goal();

  /**
   * Runs at each start, and on resuming if a goal is to be sent, before {@link #canBuildGoal}. Drop
   * anything that {@code canBuildGoal} has found out for an earlier goal.
   */
  protected void beforeGoal(boolean resuming) {}

  /**
   * Whether {@link #goal} can be built yet. While it cannot, the node is RUNNING and asks again on
   * each tick, so bound the wait. It may throw as {@code goal} may, or {@link #fail} and return
   * false.
   */
  protected boolean canBuildGoal() {
    return true;
  }

  /**
   * Takes the newest feedback, at most once a tick. SUCCESS or FAILURE ends the node and cancels
   * the goal.
   */
  protected Status onFeedback(F feedback) {
    return Status.RUNNING;
  }

  /**
   * Runs on each tick after the first in which the node stays RUNNING. It may {@link #updateGoal}.
   */
  protected void onWaiting() {}

  /** Takes the result of a goal that succeeded. Returns SUCCESS, FAILURE or {@link #fail}. */
  protected Status onResult(R result) {
    return Status.SUCCESS;
  }

  /** Runs on a failure, after the error ports are written. Returns FAILURE or SUCCESS. */
  protected Status onFailure(GoalResult.Failed<R> failure) {
    return Status.FAILURE;
  }

  /**
   * Makes the robot safe, right after the cancel is sent: when the node is halted or paused after
   * its goal was sent, or ends while the goal is live. It may publish, or {@link #sendStopGoal}.
   */
  protected void onStop() {}

  /** Runs at the end of every halt of this node, whether or not a goal was sent. */
  protected void afterHalted() {}

  /**
   * Says what is left of a goal that a pause or a restart has interrupted. By default that is
   * unknown, and the node fails with {@code INTERRUPTED} unless the tree gives {@code
   * resumable="true"}.
   *
   * @param feedback the last feedback, if the goal is proved to have stopped after it
   */
  protected Remainder<G> remainder(G interrupted, Optional<F> feedback) {
    return new Remainder.Unknown<>();
  }

  /** What {@code moves_robot} is when the tree does not give it. */
  protected boolean movesRobot() {
    return true;
  }

  /**
   * The actions that this node's server sends goals of its own to, in that server's namespace. Such
   * goals are stopped with this node's. Those of Nav2's servers are known, and need not be named.
   */
  protected List<String> innerActions() {
    return List.of();
  }

  /**
   * What must be published when the goal is cancelled, such as a zero velocity. It is called for
   * each goal. Unlike {@link #onStop}, these messages are published even if this process is gone.
   * Make them with {@link RosContext#stopMessage}.
   */
  protected List<StopMessage> stopMessages() {
    return List.of();
  }

  /**
   * The parts of the robot that this node commands, when the tree does not give {@code uses}. While
   * it runs, no other node's goal for one of them is sent.
   *
   * @param action the action's full name
   * @return full names, such as {@link #baseOf} gives, or the action's own
   */
  protected List<String> uses(String action) {
    return List.of();
  }

  /** The name of the base that Nav2's motions in this action's namespace command. */
  protected static String baseOf(String action) {
    return action.substring(0, action.lastIndexOf('/')) + "/base";
  }

  private List<String> resourcesNow() {
    return Resources.usedBy(
        config(),
        () -> uses(ros.resolve(Remapping.Kind.ACTION, ActionName.read(config(), defaultName))));
  }

  /** The context that the node works in. */
  protected final RosContext ros() {
    return ros;
  }

  /** The action's layout in the distribution in use. */
  protected final ActionLayout layout() {
    return types.current().layout();
  }

  /** Writes the error ports and returns FAILURE, for a hook to return. */
  protected final Status fail(FailureReason reason, String message) {
    errors.fail(reason, message);
    return Status.FAILURE;
  }

  /**
   * Replaces the goal without cancelling it, from {@link #onFeedback} or {@link #onWaiting}. The
   * new goal is sent at the end of this tick, or once the server has answered the previous goal. A
   * later update replaces one that has not been sent. If the server rejects it, the old goal goes
   * on.
   */
  protected final void updateGoal(G goal) {
    if (!active) {
      throw new IllegalStateException("only a running node can update its goal");
    }
    try {
      requireNonNull(run).offer(types.current().encode(goal), stopMessages());
      clearance.revoke();
    } catch (IllegalArgumentException e) {
      pendingFailure = ActionErrors.invalidGoal(e);
    }
  }

  /** Sends the one stop goal of {@link #onStop} to this node's action. */
  protected final GoalHandle<F, R> sendStopGoal(G goal) {
    return sendStopGoal(stopping().client(), types.current().encode(goal));
  }

  /**
   * Sends the one stop goal of {@link #onStop}. The goal never waits for other goals, and goes on
   * after the node has ended.
   */
  protected final <S, T, U> GoalHandle<T, U> sendStopGoal(ActionClient<S, T, U> client, S goal) {
    SendOptions options = stopping().options().asStopGoal();
    mayStillSendStopGoal = false;
    GoalHandle<T, U> sent = client.asyncSendGoal(goal, options);
    var unused =
        sent.result()
            .thenAccept(
                result -> {
                  if (result instanceof GoalResult.Failed<U> failed) {
                    ros.reportUnfinished("stop " + sent + " failed: " + failed.message());
                  }
                });
    return sent;
  }

  private ActionRun<F, R> stopping() {
    if (!mayStillSendStopGoal) {
      throw new IllegalStateException("only onStop can send a stop goal, and only one");
    }
    return requireNonNull(run);
  }

  /** The goal of the node's latest run, with its halt outcome. For the ticking thread. */
  public final Optional<GoalHandle<F, R>> lastGoal() {
    return run == null ? Optional.empty() : run.current();
  }

  /** Why the node's latest run failed, as in its error ports. For the ticking thread. */
  public final Optional<GoalResult.Failed<R>> lastFailure() {
    return errors.last();
  }

  @Override
  public final boolean takesSeveralTicks() {
    return true;
  }

  @Override
  protected final Status onStart() {
    resumption.clear();
    errors.beginRun();
    return beginAnew(false);
  }

  private Status beginAnew(boolean resuming) {
    startedAt = ros.scheduler().nanos();
    launch.clear();
    beforeGoal(resuming);
    return begin();
  }

  private Status begin() {
    run = null;
    pendingFailure = null;
    ActionRun<F, R> started;
    try {
      if (!hasFoundType() || !canBuildGoal()) {
        afterTick(launch::noteCleanups);
        return errors.last().map(this::report).orElse(Status.RUNNING);
      }
      started = newRun();
      launch.begin(resourcesNow(), started.options());
      Message whole = types.current().encode(goal());
      started.offer(resumption.restOf(whole), stopMessages());
    } catch (IllegalArgumentException | PortException e) {
      return report(ActionErrors.invalidGoal(e));
    } catch (TransportException e) {
      String message = String.valueOf(e.getMessage());
      return report(new GoalResult.Failed<>(FailureReason.SERVER_UNAVAILABLE, message));
    }
    run = started;
    startedAt = ros.scheduler().nanos();
    active = true;
    lease.watch(started);
    clearance.revoke();
    sendAfterTick(started);
    ros.rehearseHalt();
    return Status.RUNNING;
  }

  private boolean hasFoundType() {
    String name = ActionName.read(config(), defaultName);
    if (types.choose(name)) {
      return true;
    }
    String action = ros.resolve(Remapping.Kind.ACTION, name);
    ros.startup().tell(startedAt, () -> "the action " + action);
    long waited = ros.scheduler().nanos() - startedAt;
    if (ActionPorts.isDiscoveryOver(config(), ros, waited)) {
      errors.fail(
          FailureReason.SERVER_UNAVAILABLE,
          action + ": no action server was found in " + waited / 1_000_000 + " ms");
    }
    return false;
  }

  private void sendAfterTick(ActionRun<F, R> running) {
    afterTick(
        () -> {
          // The tick has ended, however long it took.
          lease.renew();
          boolean isUpdate = running.current().isPresent();
          if (running.hasUnsent()
              && (isUpdate ? clearance.isGiven() : launch.isClear(this::refuse))) {
            running.sendIfClear();
            if (!running.hasUnsent()) {
              lease.goalSent(running.options().sender());
            }
          }
        });
  }

  private void refuse(FailureReason reason, String why) {
    pendingFailure = new GoalResult.Failed<>(reason, why);
    wake();
  }

  private ActionRun<F, R> newRun() {
    NodeConfig config = config();
    boolean waits = read(ActionPorts.WAIT_FOR_STOP);
    ChannelClient<Message, F, R> client =
        ros.channelClient(types.current().onTheWire(), ActionName.read(config, defaultName));
    List<String> inner = new ArrayList<>(innerActions());
    if (config.isGiven(ActionPorts.INNER_ACTIONS)) {
      inner.addAll(read(ActionPorts.INNER_ACTIONS));
    }
    return new ActionRun<>(
        client,
        ActionPorts.options(
            config,
            ros,
            movesRobot(),
            client.innerActionsWith(inner),
            new NodeSender(this, scope, Optional.of(lease), waits)),
        ActionPorts.feedbackTimeout(config),
        () -> waits ? scope.stoppingGoals(ros) : List.of(),
        this::wake);
  }

  @Override
  protected final Status onRunning() {
    if (resumption.isInterrupted()) {
      return onResume();
    }
    ActionRun<F, R> running = run;
    if (running == null) {
      return begin();
    }
    lease.enforce();
    GoalResult<R> ending = running.poll().orElse(null);
    if (ending == null && running.awaitsServer()) {
      ros.startup().tell(startedAt, running::describeServer);
    }
    // The last feedback is delivered even if the result came with it.
    Optional<F> feedback = running.current().flatMap(GoalHandle::takeFeedback);
    if (feedback.isPresent()) {
      Status verdict = endByFeedback(running, feedback.get());
      if (verdict != Status.RUNNING) {
        return verdict;
      }
    }
    if (ending == null) {
      waitOn();
      ending = pendingFailure;
    }
    if (ending != null) {
      return end(running, ending);
    }
    if (running.hasUnsent()) {
      sendAfterTick(running);
    }
    return Status.RUNNING;
  }

  private Status endByFeedback(ActionRun<F, R> running, F feedback) {
    Status verdict = onFeedback(feedback);
    if (verdict != Status.RUNNING) {
      leave(running, "its node ended on feedback");
      errors.settle("onFeedback", verdict, "the node ended on feedback");
    }
    return verdict;
  }

  private void waitOn() {
    try {
      onWaiting();
    } catch (IllegalArgumentException | PortException e) {
      pendingFailure = ActionErrors.invalidGoal(e);
    }
  }

  private Status end(ActionRun<F, R> running, GoalResult<R> ending) {
    if (ending instanceof GoalResult.Failed<R> failure) {
      leave(running, failure.reason().name());
      String message = running.client().name() + ": " + failure.message();
      return report(new GoalResult.Failed<>(failure.reason(), message, failure.result()));
    }
    leave(running, "a goal that replaced it has succeeded");
    return succeed(((GoalResult.Succeeded<R>) ending).result());
  }

  private Status succeed(R result) {
    return errors.settle("onResult", onResult(result), "the node did not accept the result");
  }

  private Status report(GoalResult.Failed<R> failure) {

    fail(failure.reason(), failure.message());
    return errors.settle("onFailure", onFailure(failure), failure.message());
  }

  /** Ends the run of a node that is finishing by itself. */
  private void leave(ActionRun<F, R> running, String cause) {
    deactivate(running);
    boolean unsafe = running.needsMakingSafe();
    running.cancelLive(cause, this::joinHaltWait);
    try {
      if (unsafe) {
        makeSafe();
      }
    } catch (RuntimeException e) {
      // As in a halt, an exception from onStop must not keep a Fallback from handling the failure.
      LOG.error("{}: onStop failed", this, e);
    }
  }

  @Override
  protected final void onHalted() {
    // A hook that threw after the run had ended leaves the node RUNNING, with nothing to stop.
    if (active) {
      try {
        stop(requireNonNull(run));
      } finally {
        afterHalted();
      }
    }
  }

  private void stop(ActionRun<F, R> running) {
    deactivate(running);
    running.halt(haltCause().map(HaltCause::toString).orElse("halted"), this::joinHaltWait);
    if (running.current().filter(GoalHandle::wasSent).isPresent()) {
      makeSafe();
    }
  }

  @Override
  protected final void onPaused() {
    if (active) {
      ActionRun<F, R> running = requireNonNull(run);
      stoppedByPause = true;
      resumption.pause(running, Optional.ofNullable(pendingFailure));
      stop(running);
      var unused =
          running
              .current()
              .map(goal -> goal.firstHaltOutcome().thenRun(saves::soon).thenRun(this::wake));
    }
  }

  @Override
  protected final Status onResume() {
    stoppedByPause = false;
    Resumption.Step<R> step = resumption.next(this::remainder);
    if (step instanceof Resumption.Step.End<R> end) {
      return end.result() instanceof GoalResult.Succeeded<R> success
          ? succeed(success.result())
          : report((GoalResult.Failed<R>) end.result());
    }
    if (step instanceof Resumption.Step.Succeed) {
      return errors.settle("remainder", Status.SUCCESS, "");
    }
    return step instanceof Resumption.Step.Send ? beginAnew(true) : Status.RUNNING;
  }

  /** A subclass that overrides this must call it. */
  @Override
  protected void onReset() {
    if (stoppedByPause) {
      stoppedByPause = false;
      afterHalted();
    }
  }

  /** A subclass that overrides this must call it. */
  @Override
  protected void remember(Memory memory) {
    resumption.remember(memory, active ? requireNonNull(run).latestGoal() : null);
  }

  private void deactivate(ActionRun<F, R> running) {
    active = false;
    launch.end();
    lease.forget(running);
  }

  private void makeSafe() {
    mayStillSendStopGoal = true;
    try {
      onStop();
    } finally {
      mayStillSendStopGoal = false;
    }
  }
}
