package dev.belay.mission;

import dev.belay.core.Tree;
import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree.Feedback;
import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree.Goal;
import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree.Result;
import dev.belay.mission.TreeServer.WhenBusy;
import dev.belay.mission.status.Texts;
import dev.belay.ros2.GoalScope;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.ActionHandler;
import dev.belay.ros2.action.ServerGoal;
import dev.belay.ros2.internal.Daemons;
import dev.belay.ros2.time.Scheduler;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides which of a server's missions runs, and when. One thread loads and starts them, in the
 * order of their goals. Nothing blocks under the lock, because the transport's thread takes it too.
 */
final class MissionQueue implements ActionHandler<Goal, Feedback, Result> {
  private static final Logger LOG = LoggerFactory.getLogger(TreeServer.class);
  private static final long REVIEW_NANOS = 250_000_000;
  private static final String SHUTTING_DOWN = "its server is shutting down";
  private static final CompletableFuture<Optional<String>> NO_TROUBLE =
      CompletableFuture.completedFuture(Optional.empty());

  private final BelayNode node;
  private final RosContext ros;
  private final ServedTrees trees;
  private final WhenBusy whenBusy;
  private final int limit;
  private final Consumer<String> progress;
  private final Executor worker = Daemons.serial("serve");
  private final AtomicBoolean reviewIsDue = new AtomicBoolean();

  // Guarded by this.
  private final Deque<ServedMission> waiting = new ArrayDeque<>();
  private final Map<ServedMission, MissionResult> inDoubt = new LinkedHashMap<>();
  private @Nullable ServedMission current;
  private CompletableFuture<Optional<String>> trouble = NO_TROUBLE;
  private Scheduler.Timer timer = () -> {};
  private boolean paused;

  /** Goals that are accepted, and whose trees have not been tried yet. */
  private int arriving;

  MissionQueue(
      BelayNode node, ServedTrees trees, WhenBusy whenBusy, int limit, Consumer<String> progress) {
    this.node = node;
    this.ros = node.ros();
    this.trees = trees;
    this.whenBusy = whenBusy;
    this.limit = limit;
    this.progress = progress;
  }

  @Override
  public synchronized CompletionStage<Boolean> accept(Goal goal) {
    int room = (whenBusy == WhenBusy.REJECT ? 0 : limit) + (mayStart() ? 1 : 0);
    // With PREEMPT, a new mission replaces the waiting one.
    int taken = arriving + (whenBusy == WhenBusy.PREEMPT ? 0 : waiting.size());
    if (taken < room && !ros.isShuttingDown()) {
      arriving++;
      return CompletableFuture.completedStage(true);
    }
    String full = whenBusy == WhenBusy.REJECT ? "another mission is running" : "the queue is full";
    progress.accept(
        "rejected "
            + Texts.quote(goal.targetTree())
            + ": "
            + (ros.isShuttingDown() ? SHUTTING_DOWN : full));
    return CompletableFuture.completedStage(false);
  }

  @Override
  public void start(ServerGoal<Goal, Feedback, Result> goal) {
    var mission = new ServedMission(goal, node.desk().roster, progress);
    worker.execute(() -> admit(mission));
    goal.cancelRequest().thenRun(this::reviewSoon);
  }

  private void admit(ServedMission mission) {
    try {
      if (!isFree()) {
        // A goal that cannot run is aborted at once, and must not preempt one that can.
        trees.instantiate(mission.request()).close();
      }
    } catch (RuntimeException | Error e) {
      synchronized (this) {
        arriving--;
      }
      mission.fail(MissionResult.messageOf(e));
      return;
    }
    synchronized (this) {
      arriving--;
      if (whenBusy == WhenBusy.PREEMPT && !mission.isCancelled()) {
        dropWaiting("mission " + mission.name() + " preempted it");
      }
      waiting.add(mission);
    }
    review();
  }

  private synchronized boolean isFree() {
    return waiting.isEmpty() && mayStart();
  }

  private boolean mayStart() {
    return current == null && trouble.isDone() && hold().isEmpty();
  }

  /** Why no mission may start, apart from the one that runs. */
  synchronized Optional<String> hold() {
    if (whenBusy == WhenBusy.REJECT) {
      return Optional.empty();
    }
    if (paused) {
      return Optional.of("the server is paused");
    }
    return GoalScope.describeDoubt(node.stoppingGoals())
        .or(() -> trouble().map(what -> what + "; resume when the robot is safe"))
        .or(
            () ->
                node.stoppingGoals().stream()
                    .filter(any -> current == null)
                    .findFirst()
                    .map(goal -> goal + " is stopping"));
  }

  synchronized Optional<String> trouble() {
    return trouble.getNow(Optional.empty());
  }

  synchronized boolean isPaused() {
    return paused;
  }

  void reviewSoon() {
    if (!reviewIsDue.getAndSet(true)) {
      worker.execute(
          () -> {
            reviewIsDue.set(false);
            review();
          });
    }
  }

  private void review() {
    for (ServedMission next; (next = nextToStart()) != null; ) {
      launch(next);
    }
  }

  /** Ends the missions that are over. If no mission may start, it tells the waiting ones why. */
  private synchronized @Nullable ServedMission nextToStart() {
    if (ros.isShuttingDown()) {
      dropWaiting(SHUTTING_DOWN);
    }
    for (ServedMission mission : List.copyOf(waiting)) {
      if (mission.isCancelled()) {
        waiting.remove(mission);
        mission.drop("it was cancelled");
      }
    }
    inDoubt.entrySet().removeIf(open -> open.getKey().endIfProved(open.getValue()));
    if (!waiting.isEmpty() && mayStart()) {
      return waiting.peek();
    }
    preempt();
    tellWaiting();
    timer.cancel();
    if (!waiting.isEmpty() || !inDoubt.isEmpty()) {
      timer = ros.scheduler().at(ros.scheduler().nanos() + REVIEW_NANOS, this::reviewSoon);
    }
    return null;
  }

  /** Does nothing during a pause, since the halt would start the cleanups. */
  private void preempt() {
    ServedMission next = waiting.peekLast();
    if (whenBusy == WhenBusy.PREEMPT
        && !paused
        && current != null
        && next != null
        && !next.isCancelled()) {
      current.halt("mission " + next.name() + ", which preempted it");
    }
  }

  private void tellWaiting() {
    ServedMission running = current;
    Optional<String> why =
        hold()
            .or(
                () ->
                    Optional.ofNullable(running)
                        .map(one -> "mission " + one.name() + " has not ended"));
    int place = 0;
    for (ServedMission mission : waiting) {
      String prefix = whenBusy == WhenBusy.QUEUE ? "number " + ++place + " in the queue; " : "";
      why.ifPresent(text -> mission.tellToWait(prefix + text, ros.scheduler().nanos()));
    }
  }

  private void dropWaiting(String why) {
    for (ServedMission mission; (mission = waiting.poll()) != null; ) {
      mission.drop(why);
    }
  }

  private void launch(ServedMission mission) {
    try {
      Tree tree = trees.instantiate(mission.request());
      if (!startIfStillDue(mission, tree)) {
        tree.close();
      }
    } catch (RuntimeException | Error e) {
      synchronized (this) {
        // First, since the client may answer the result with its next goal at once.
        if (waiting.remove(mission)) {
          mission.fail(MissionResult.messageOf(e));
        }
      }
    }
  }

  /** A pause or a cancel may have come while the tree was loading. */
  private synchronized boolean startIfStillDue(ServedMission mission, Tree tree) {
    if (!waiting.contains(mission)
        || mission.isCancelled()
        || !mayStart()
        || ros.isShuttingDown()) {
      return false;
    }
    Aftermath aftermath = Aftermath.watch(ros, tree);
    CompletableFuture<MissionResult> end;
    try {
      end = mission.start(node, tree).result();
    } catch (RuntimeException | Error e) {
      aftermath.close();
      throw e;
    }
    waiting.remove(mission);
    current = mission;
    var unused = end.whenComplete((result, error) -> ended(mission, aftermath, result, error));
    return true;
  }

  private synchronized void ended(
      ServedMission mission,
      Aftermath aftermath,
      @Nullable MissionResult result,
      @Nullable Throwable error) {
    current = null;
    if (whenBusy != WhenBusy.REJECT) {
      trouble =
          result == null
              ? CompletableFuture.completedFuture(Optional.of(String.valueOf(error)))
              : aftermath.trouble(result);
      var unused = trouble.thenAccept(this::noteTrouble);
    }
    aftermath.close();
    if (result == null) {
      mission.fail(String.valueOf(error));
    } else if (!mission.endIfProved(result)) {
      inDoubt.put(mission, result);
    }
    reviewSoon();
  }

  private void noteTrouble(Optional<String> what) {
    if (what.isPresent() && !ros.isShuttingDown()) {
      LOG.warn("no mission starts until an operator resumes, since {}", what.get());
      node.desk().changed();
    }
    reviewSoon();
  }

  /** Pauses the queue. Returns false if this server has no queue. */
  synchronized boolean pause() {
    paused = whenBusy != WhenBusy.REJECT;
    node.desk().changed();
    reviewSoon();
    return paused;
  }

  /**
   * Clears the pause, or else the trouble, and returns whether there was either. One call never
   * clears both, so that a program which only pauses and resumes cannot clear a trouble by
   * accident.
   */
  synchronized boolean resume() {
    if (paused) {
      paused = false;
      preempt();
    } else if (trouble().isPresent()) {
      LOG.warn("an operator lets missions start again, although {}", trouble().get());
      trouble = NO_TROUBLE;
    } else {
      return false;
    }
    node.desk().changed();
    reviewSoon();
    return true;
  }

  /** At shutdown, while the clients can still be told. */
  synchronized void close() {
    dropWaiting(SHUTTING_DOWN);
    inDoubt.entrySet().removeIf(open -> open.getKey().endIfProved(open.getValue()));
  }
}
