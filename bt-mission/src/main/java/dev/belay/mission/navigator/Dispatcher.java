package dev.belay.mission.navigator;

import static java.util.Objects.requireNonNull;

import dev.belay.core.Tree;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.mission.BelayNode;
import dev.belay.mission.MissionResult;
import dev.belay.msg.ActionLayout;
import dev.belay.msg.Message;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.ServerGoal;
import dev.belay.ros2.internal.Daemons;
import dev.belay.ros2.text.GoalPoses;
import dev.belay.ros2.time.Scheduler;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides which goal runs. At most one other goal waits. It either replaces the running goal at the
 * end of a tick, or starts when that goal has stopped. Thread-safe.
 */
final class Dispatcher implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);

  /** The next tree is prepared after this delay, when the running tree has sent its first goals. */
  private static final long REFILL_NANOS = 200_000_000;

  private static final long DOUBT_POLL_NANOS = 100_000_000;

  private final BelayNode node;
  private final Settings settings;
  private final Consumer<String> progress;
  private final Locator locator;
  private final Map<Kind, TreeSupply> supplies;

  /** Checks goals, loads trees and ends goals, in order. No cancel waits for it. */
  private final Executor worker;

  // Guarded by this.
  private boolean active;
  private @Nullable Drive current;
  private @Nullable Order next;

  Dispatcher(
      BelayNode node,
      Settings settings,
      Map<Kind, TreeSupply> supplies,
      Executor worker,
      Consumer<String> progress) {
    this.node = node;
    this.settings = settings;
    this.supplies = supplies;
    this.worker = worker;
    this.progress = progress;
    locator = new Locator(node);
  }

  synchronized void activate() {
    active = true;
  }

  synchronized boolean takes(Kind kind) {
    return active && supplies.containsKey(kind);
  }

  void submit(Kind kind, ServerGoal<Message, Message, Message> goal) {
    Instant now = node.ros().rosTime().instant();
    worker.execute(() -> check(kind, goal, now).ifPresent(this::enqueue));
  }

  private Optional<Order> check(
      Kind kind, ServerGoal<Message, Message, Message> goal, Instant now) {
    ActionLayout layout = node.ros().interfaces().action(kind.type);
    TreeSupply trees = requireNonNull(supplies.get(kind));
    String blame = "FAILED_TO_LOAD_BEHAVIOR_TREE";
    try {
      TreeCatalog.Choice choice = trees.choose(goal.goal().getString("behavior_tree"));
      blame = "TF_ERROR";
      List<PoseStamped> poses = locator.fix(kind.posesIn(goal.goal()));
      blame = "UNKNOWN";
      GoalPoses.check(goal.goal(), field -> true);
      return Optional.of(new Order(goal, layout, trees, choice, poses, now));
    } catch (RuntimeException e) {
      refuse(goal, layout, blame, e);
      return Optional.empty();
    }
  }

  private static void refuse(
      ServerGoal<Message, Message, Message> goal,
      ActionLayout layout,
      String code,
      RuntimeException why) {
    LOG.error("a goal is aborted: {}", why.getMessage());
    new Outcome(
            GoalState.ABORTED,
            Outcome.codeNamed(code, layout.result()),
            String.valueOf(why.getMessage()),
            List.of())
        .end(goal, layout.result());
  }

  private void enqueue(Order order) {
    synchronized (this) {
      if (!active) {
        abort(order, "the navigator is not active");
        return;
      }
      if (current != null && isGoingOn(current) && !order.canTakeOver(current.order())) {
        abort(order, current.order() + " is running with another tree; cancel it first");
        return;
      }
      replaceNext(order, "a newer goal has replaced it");
      if (current != null) {
        current.mission.tree().wake();
      }
    }
    // A halt waits for its goals, whose answers come on the thread that brought the cancel.
    order.goal().cancelRequest().thenRun(() -> Daemons.start("cancel", () -> cancel(order)));
    startNext();
  }

  private static boolean isGoingOn(Drive drive) {
    return !drive.order().isCancelled() && !drive.mission.tree().isClosed();
  }

  private synchronized void replaceNext(@Nullable Order order, String why) {
    if (next != null) {
      abort(next, why);
    }
    next = order;
  }

  private void cancel(Order order) {
    Drive drive;
    synchronized (this) {
      if (order.equals(next)) {
        replaceNext(null, "");
      }
      drive = current != null && order.equals(current.order()) ? current : null;
    }
    if (drive != null) {
      drive.mission.halt();
    }
  }

  /** On the worker. */
  private void startNext() {
    Order order;
    synchronized (this) {
      order = current == null ? next : null;
    }
    if (order == null) {
      return;
    }
    try {
      start(order, order.trees().take(order.choice()));
    } catch (RuntimeException e) {
      synchronized (this) {
        next = null;
      }
      refuse(order.goal(), order.layout(), "FAILED_TO_LOAD_BEHAVIOR_TREE", e);
    }
  }

  private synchronized void start(Order order, Tree tree) {
    Scheduler scheduler = node.ros().scheduler();
    scheduler.at(scheduler.nanos() + REFILL_NANOS, () -> worker.execute(order.trees()::refill));
    if (!order.equals(next) || order.isCancelled()) {
      tree.close();
      return;
    }
    next = null;
    Drive drive = new Drive(node, tree, order, locator, this::handOver);
    current = drive;
    progress.accept(order + " starts");
    var unused =
        drive
            .mission
            .result()
            .whenCompleteAsync((result, error) -> finish(drive, result, error), worker);
  }

  /** Gives the running tree to the waiting goal. The tree's own goals keep running. */
  private synchronized void handOver(Drive drive) {
    Order old = drive.order();
    if (next != null
        && !next.isCancelled()
        && next.canTakeOver(old)
        && isGoingOn(drive)
        && !drive.mission.tree().isCleaningUp()) {
      drive.goOnFor(next);
      next = null;
      abort(old, "a newer goal has replaced it");
      progress.accept(drive.order() + " starts");
    }
  }

  private void finish(Drive drive, @Nullable MissionResult result, @Nullable Throwable error) {
    Order order = drive.order();
    try {
      synchronized (this) {
        current = null;
        if (result == null) {
          abort(order, String.valueOf(error));
        } else if (!drive.mayHaveMissedItsGoal(result)) {
          endWhenProved(
              order, drive.outcome(result, settings.errorCodeKeys()), result.goalsInDoubt());
        } else if (active && next == null && !order.isCancelled()) {
          next = order;
        } else {
          abort(order, "it was interrupted before the robot arrived");
        }
      }
    } catch (RuntimeException e) {
      endWhenProved(
          order,
          Outcome.plain(GoalState.ABORTED, e.toString()),
          result == null ? List.of() : result.goalsInDoubt());
    } finally {
      drive.over.complete(true);
    }
    startNext();
  }

  /** Any end of the goal would tell its client that the robot is at rest. */
  private void endWhenProved(Order order, Outcome outcome, List<GoalHandle<?, ?>> inDoubt) {
    if (inDoubt.stream().anyMatch(GoalHandle::isStopping)) {
      Scheduler scheduler = node.ros().scheduler();
      scheduler.at(
          scheduler.nanos() + DOUBT_POLL_NANOS, () -> endWhenProved(order, outcome, inDoubt));
    } else {
      end(order, outcome);
    }
  }

  private void abort(Order order, String why) {
    end(
        order,
        order.isCancelled()
            ? Outcome.plain(GoalState.CANCELED, "")
            : Outcome.plain(GoalState.ABORTED, why));
  }

  private void end(Order order, Outcome outcome) {
    outcome.end(order.goal(), order.layout().result());
    progress.accept(
        order
            + " "
            + outcome.state()
            + (outcome.message().isEmpty() ? "" : ": " + outcome.message()));
  }

  /**
   * Takes no more goals, and halts the tree. Completes when its goals have stopped, or are in
   * doubt.
   */
  CompletableFuture<Boolean> deactivate() {
    Drive drive;
    synchronized (this) {
      active = false;
      replaceNext(null, "the navigator is not active");
      drive = current;
    }
    if (drive == null) {
      return CompletableFuture.completedFuture(true);
    }
    drive.mission.halt();
    return drive.over;
  }

  @Override
  public void close() {
    supplies.values().forEach(TreeSupply::close);
    locator.close();
  }
}
