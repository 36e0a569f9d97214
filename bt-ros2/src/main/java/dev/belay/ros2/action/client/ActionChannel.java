package dev.belay.ros2.action.client;

import static dev.belay.ros2.action.protocol.Nanos.MILLI;
import static java.util.Objects.requireNonNull;

import dev.belay.msg.ActionLayout;
import dev.belay.msg.ActionType;
import dev.belay.msg.Message;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.Lease;
import dev.belay.ros2.action.Readiness;
import dev.belay.ros2.action.SendOptions;
import dev.belay.ros2.action.protocol.Adoption;
import dev.belay.ros2.action.protocol.Command;
import dev.belay.ros2.action.protocol.FollowedGoal;
import dev.belay.ros2.action.protocol.GoalTracker;
import dev.belay.ros2.action.protocol.Hold;
import dev.belay.ros2.action.protocol.Nanos;
import dev.belay.ros2.action.protocol.StatusBoard;
import dev.belay.ros2.internal.ActionProtocol;
import dev.belay.ros2.lifecycle.Lifecycles;
import dev.belay.ros2.time.Scheduler;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.ServiceClient;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs one action's {@link GoalTracker} against its {@link ActionWire}. Whichever thread brings an
 * event also carries out the commands, so a cancel is sent on the thread that halts.
 */
final class ActionChannel {

  /** The type for adopted goals: a handle needs a type, but theirs never get a message of it. */
  private static final ActionType<Message, Message, Message> NO_TYPE =
      ActionType.dynamic("belay/action/Unknown");

  private static final long ACTIVATION_POLL = 10 * MILLI;
  private static final long RETRY_AFTER_FAILURE = 100 * MILLI;

  /** The goal waits briefly, since one server may be replacing the other. */
  private static final Hold TWIN_SERVERS =
      new Hold(
          FailureReason.AMBIGUOUS_SERVER,
          "one process has two servers of this name, and both would run the goal: give one of them another name",
          Duration.ofSeconds(1));

  private final String name;
  private final @Nullable ActionLayout layout;
  private final ActionClients.Setup setup;
  private final Ledger ledger;
  private final InnerWatch innerGoals;
  private final Scheduler scheduler;
  private final ActionWire wire;
  private volatile boolean built;
  private volatile Runnable changed = () -> {};

  // All below is guarded by the lock.
  private final Object lock = new Object();
  private final Deque<Command> commands = new ArrayDeque<>();
  private final GoalTracker tracker = new GoalTracker(commands::add, this::holdOf);
  private final Requests requests;
  private final CommandRunner runner;

  private final List<Runnable> completions = new ArrayList<>();
  private final Consumer<Runnable> later = completions::add;

  private Scheduler.@Nullable Timer timer;
  private long timerAt = Nanos.NEVER;
  private long dueAt = Nanos.NEVER;
  private boolean open;
  private boolean working;
  private boolean stale;

  ActionChannel(
      String name,
      @Nullable ActionLayout layout,
      ActionClients.Setup setup,
      Ledger ledger,
      InnerWatch innerGoals) {
    this.name = name;
    this.layout = layout;
    this.setup = setup;
    this.innerGoals = innerGoals;
    this.ledger = ledger;
    this.scheduler = setup.scheduler();
    if (layout != null && layout.name().equals(ActionProtocol.MISSION_TYPE)) {
      tracker.distrustSuccessors();
    }

    wire = new ActionWire(setup.transport(), setup.interfaces(), name, layout, new Incoming());
    requests = new Requests(this, wire, tracker);
    runner =
        new CommandRunner(this, layout, setup.interfaces(), requests, ledger, innerGoals, later);
    synchronized (lock) {
      open = true;
    }
    built = true;
    onEvent(this::readServers);
  }

  String name() {
    return name;
  }

  long nanos() {
    return scheduler.nanos();
  }

  /** Call it under the lock. */
  boolean isOpen() {
    return open;
  }

  boolean isReady() {
    return readiness() instanceof Readiness.Ready;
  }

  Readiness readiness() {
    synchronized (lock) {
      Readiness obstacle = open ? findObstacle() : null;
      if (obstacle != null) {
        return obstacle;
      }
      return open && tracker.hasReadyServer() ? new Readiness.Ready() : new Readiness.Absent();
    }
  }

  <F, R> ChannelHandle<F, R> submit(
      ActionType<?, F, R> type,
      Message goal,
      SendOptions options,
      @Nullable ChannelHandle<?, ?> updated) {
    innerGoals.listen(options.innerActions());
    return create(
        type,
        goal,
        updated,
        now -> {
          tracker.setObstacle(findObstacle());
          return tracker.submit(ledger.newId(), options, now);
        });
  }

  <F, R> ChannelHandle<F, R> withdrawn(
      ActionType<?, F, R> type, Message goal, SendOptions options, String cause) {
    return create(
        type,
        goal,
        null,
        now -> {
          FollowedGoal followed = tracker.submit(ledger.newId(), options, now);
          tracker.stop(followed, cause, now);
          return followed;
        });
  }

  /** See {@link GoalTracker#adopt}. */
  ChannelHandle<?, ?> adopt(GoalId id, SendOptions options, Adoption adoption) {
    // Its id is all that is known of it.
    Message goal =
        setup
            .interfaces()
            .message("unique_identifier_msgs/msg/UUID")
            .defaults()
            .with("uuid", id.toBytes());
    return create(NO_TYPE, goal, null, now -> tracker.adopt(id, options, adoption, now));
  }

  /** Sets what runs after each change, with no lock held. */
  void onChange(Runnable listener) {
    changed = listener;
  }

  /** The goals of all clients that have not ended, by the servers' status. Takes no lock. */
  List<StatusBoard.Listed> listedGoals() {
    return tracker.board.live();
  }

  boolean serverGivesFeedback() {
    return tracker.parking.serverGivesFeedback();
  }

  /** Reads the tracker or one of its goals, under the lock. */
  <T> T ask(Function<GoalTracker, T> question) {
    synchronized (lock) {
      return question.apply(tracker);
    }
  }

  void setInnerGoalsOpen(ChannelHandle<?, ?> handle, boolean innerOpen) {
    onEvent(
        now -> {
          runner.handles.put(handle.id(), handle);
          tracker.setInnerGoalsOpen(handle.followed, innerOpen);
        });
  }

  void countStopFrom(ChannelHandle<?, ?> handle, long time) {
    onEvent(now -> handle.followed.countStopFrom(time));
  }

  void probeNow() {
    onEvent(now -> commands.add(new Command.Probe()));
  }

  /** For a channel with no layout, which does not listen until it has adopted its goals. */
  void hearStatus() {
    wire.hearStatus();
  }

  private <F, R> ChannelHandle<F, R> create(
      ActionType<?, F, R> type,
      Message goal,
      @Nullable ChannelHandle<?, ?> updated,
      LongFunction<FollowedGoal> follow) {
    AtomicReference<ChannelHandle<F, R>> created = new AtomicReference<>();
    onRequest(
        now -> {
          FollowedGoal followed = follow.apply(now);
          ChannelHandle<F, R> handle =
              new ChannelHandle<>(
                  this,
                  followed,
                  type,
                  goal,
                  followed.options.sender().lease().map(Lease::length).orElseGet(setup.lease()),
                  updated);
          runner.handles.put(followed.id, handle);
          if (!open || !ledger.admits(followed.options)) {
            followed.fail(FailureReason.CANCELED, "the process is shutting down", now);
          }
          created.set(handle);
        });
    return requireNonNull(created.get());
  }

  void stop(ChannelHandle<?, ?> handle, String cause) {
    process(
        now -> {
          runner.handles.put(handle.id(), handle);
          dueAt = Math.min(dueAt, tracker.stop(handle.followed, cause, now));
          return dueAt <= now;
        });
  }

  /** Ends a goal for its sender, and stops it if it may be running. */
  void fail(ChannelHandle<?, ?> handle, FailureReason reason, String why) {
    onEvent(now -> handle.followed.fail(reason, why, now));
  }

  void forget(ChannelHandle<?, ?> handle) {
    onEvent(now -> tracker.forget(handle.followed));
  }

  boolean release(ChannelHandle<?, ?> handle) {
    AtomicBoolean released = new AtomicBoolean();
    onRequest(now -> released.set(handle.followed.release(now)));
    return released.get();
  }

  CompletableFuture<Optional<List<GoalId>>> cancelBroadly(Instant acceptedBy) {
    CompletableFuture<Optional<List<GoalId>>> reply = new CompletableFuture<>();
    ServiceClient.Call call = wire.cancelBroadly(acceptedBy, reply::complete);
    var unused = reply.whenComplete((ids, failure) -> call.forget());
    return reply;
  }

  /** Makes the state changes that are due, without waiting for the timer's thread. */
  void catchUp() {
    onEvent(now -> {});
  }

  void close() {
    onEvent(
        now -> {
          open = false;
          tracker.abandonAll(now);
        });
    synchronized (lock) {
      requests.forgetAll();
    }
    wire.close();
  }

  private void readServers(long now) {
    tracker.setObstacle(findObstacle());
    tracker.servers(wire.matchedServers(), wire.completeServers(), now);
  }

  private @Nullable Readiness findObstacle() {
    Optional<Readiness> refusal = wire.refusal();
    if (refusal.isPresent() || layout == null || !open) {
      return refusal.orElse(null);
    }
    Lifecycles.Activity activity =
        setup.lifecycles().of(name + ActionProtocol.SEND_GOAL, wire.completeServers());
    // A user's own server in a lifecycle node is most likely built on Nav2's too.
    tracker.parking.setPossible(
        Nav2Habits.apply(layout.name()) || activity instanceof Lifecycles.Activity.Active);
    return activity instanceof Lifecycles.Activity.Inactive inactive
        ? new Readiness.Inactive(inactive.why())
        : null;
  }

  /** An event from the network or the timer, which means nothing once the channel is closed. */
  void onEvent(LongConsumer event) {
    process(
        now -> {
          if (open) {
            event.accept(now);
          }
          return true;
        });
  }

  /** A request of the application's, which a closed channel answers too. */
  void onRequest(LongConsumer request) {
    process(
        now -> {
          request.accept(now);
          return true;
        });
  }

  /** Applies an input, which returns whether it changed anything, and does all that follows. */
  private void process(LongPredicate input) {
    if (!built) {
      // The channel has no goal yet, so an event that arrives this early does not matter.
      return;
    }
    List<Runnable> due;
    synchronized (lock) {
      stale |= input.test(scheduler.nanos());
      if (working) {
        // A reply came inside the call that sent its request. The loop below is on the stack.
        return;
      }
      working = true;
      boolean advanced = false;
      try {
        executeCommands();
        while (stale) {
          stale = false;
          advanced = true;
          if (tracker.awaitsActivation()) {
            tracker.setObstacle(findObstacle());
          }
          dueAt = tracker.advance(scheduler.nanos());
          if (tracker.awaitsActivation()) {
            dueAt = Math.min(dueAt, scheduler.nanos() + ACTIVATION_POLL);
          }
          executeCommands();
        }
        wakeBy(dueAt);
      } catch (OutOfMemoryError e) {
        // Without a timer, no cancel would be repeated.
        wakeBy(scheduler.nanos() + RETRY_AFTER_FAILURE);
        throw e;
      } finally {
        working = false;
      }
      runner.flush();
      // Waking the observers' thread would delay a halt's next cancel. The next reply or the timer
      // tells the observers.
      if (advanced) {
        ledger.tellObservers();
        innerGoals.reviewSoon();
        completions.add(changed);
      }
      due = List.copyOf(completions);
      completions.clear();
    }
    due.forEach(Runnable::run);
  }

  private void wakeBy(long time) {
    if (time >= timerAt || !open) {
      return;
    }
    if (timer != null) {
      timer.cancel();
    }
    timer = scheduler.at(time, () -> onEvent(now -> timerAt = Nanos.NEVER));
    timerAt = time;
  }

  private void executeCommands() {
    for (Command command; (command = commands.poll()) != null; ) {
      runner.execute(command);
    }
  }

  private @Nullable Hold holdOf(FollowedGoal goal) {
    return goal.options.movesRobot() && wire.hasTwinServers()
        ? TWIN_SERVERS
        : ledger.supervisor.holdOf(
            requireNonNull(runner.handles.get(goal.id)), innerGoals::strangers);
  }

  private final class Incoming implements ActionWire.Listener {
    @Override
    public void serversChanged() {
      onEvent(ActionChannel.this::readServers);
    }

    @Override
    public void status(Peer server, Map<GoalId, GoalState> states) {
      onEvent(now -> tracker.status(server, states, now));
    }

    @Override
    public void feedback(Peer server, GoalId id, Message feedback) {
      process(
          now -> {
            boolean isNews = open && tracker.feedback(server, id, now);
            ChannelHandle<?, ?> goal = runner.handles.get(id);
            if (goal != null && goal.followed.isOwner(server)) {
              goal.feedback(feedback, now, later);
              Optional<String> doubt = goal.doubtIn(feedback);
              if (doubt.isPresent()) {
                goal.followed.fail(FailureReason.ABORTED, doubt.get(), now);
                goal.followed.doubtNow(now);
                return true;
              }
            }
            return isNews;
          });
    }
  }
}
