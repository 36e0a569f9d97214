package dev.belay.mission;

import dev.belay.core.Cleanup;
import dev.belay.core.FailureTracker;
import dev.belay.core.Node;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeObserver;
import dev.belay.ros2.NodeSender;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.internal.Daemons;
import dev.belay.ros2.node.RosNode;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of a tree. It ends only when its goals have ended, or are in doubt. Thread-safe. */
public final class Mission {
  private static final Logger LOG = LoggerFactory.getLogger(Mission.class);

  static final Duration SOUND_TICK = Duration.ofMillis(50);

  private final Tree tree;
  private final RosContext ros;
  private final FailureTracker failures;
  private final CompletableFuture<MissionResult> result = new CompletableFuture<>();
  private final Thread thread;
  private volatile boolean halting;

  /** One for each node, since a mission may run for weeks. */
  private final Map<Node, Cleanup> unfinished = Collections.synchronizedMap(new LinkedHashMap<>());

  private Mission(Tree tree, RosContext ros, RosNode services) {
    this.tree = tree;
    this.ros = ros;
    this.failures = FailureTracker.watch(tree);
    tree.addObserver(
        new TreeObserver() {
          @Override
          public void onCleanupEnd(Cleanup cleanup) {
            cleanup.failure().ifPresent(why -> unfinished.put(cleanup.node(), cleanup));
          }
        });
    this.thread = new Thread(() -> run(services), "belay-mission");
    // The JVM must not exit while the robot works, even if the main method has returned.
    thread.setDaemon(false);
  }

  static Mission start(Tree tree, RosContext ros, RosNode services) {
    Mission mission = new Mission(tree, ros, services);
    mission.thread.start();
    return mission;
  }

  private void run(RosNode services) {
    Status status = Status.FAILURE;
    Throwable error = null;
    try (tree) {
      status = services.run(tree);
    } catch (RuntimeException | Error e) {
      LOG.debug("the mission failed", e);
      error = e;
    }
    end(status, error);
  }

  private void end(Status status, @Nullable Throwable error) {
    try {
      result.complete(
          new MissionResult(
              status,
              Optional.ofNullable(error),
              ros.awaitStops(this::sent),
              tree.blackboard().get(MissionResult.KEY),
              error == null && status == Status.FAILURE ? failures.failure() : Optional.empty(),
              List.copyOf(unfinished.values())));
    } catch (RuntimeException | Error e) {
      result.completeExceptionally(e);
    }
  }

  private boolean sent(GoalHandle<?, ?> goal) {
    return isOf(tree, goal);
  }

  static boolean isOf(Tree tree, GoalHandle<?, ?> goal) {
    return goal.options().sender() instanceof NodeSender sender
        && tree.equals(sender.node().config().tree());
  }

  /** Its tree, whose blackboard can still be read after the end. */
  public Tree tree() {
    return tree;
  }

  /** Completes on one of Belay's threads. Cancelling the future does nothing to the mission. */
  public CompletableFuture<MissionResult> result() {
    return result.copy();
  }

  /**
   * Waits for the end. An interrupt halts the mission, but the wait continues and the interrupt
   * flag stays set.
   */
  public MissionResult await() {
    try {
      result.get();
    } catch (InterruptedException e) {
      halt();
      Thread.currentThread().interrupt();
    } catch (ExecutionException e) {
      LOG.debug("the mission has no result", e);
    }
    return result.join();
  }

  /**
   * Halts the tree, as {@link Tree#halt} does. When it returns the cancels have been sent; {@link
   * #result} says when the goals have stopped. If a tick does not end, the goals are cancelled
   * without it, and after a lease the mission ends with an error. Do not call it from a transport's
   * listener, whose thread brings the answers.
   */
  public void halt() {
    if (!tree.tryHalt(Collections.max(List.of(SOUND_TICK, tree.options().haltBudget())))
        && !tree.isCallerInside()) {
      haltWithoutTick();
    }
    // A run that has not begun must not wait for its clock.
    tree.tryClose(result.isDone() ? Duration.ZERO : ros.lease());
  }

  /**
   * Stops the running leaves and keeps the progress, as {@link Tree#pause} does, and waits for the
   * goals to stop. Do not call it from a node or a transport's listener.
   *
   * @return whether it is paused, and every goal is proved to have stopped; if not, the log says
   *     why
   */
  public boolean pause() {
    Optional<String> trouble = awaitPause(tree.pause());
    trouble.ifPresent(why -> LOG.warn("the pause of {} is not proved: {}", tree.id(), why));
    return trouble.isEmpty();
  }

  /** Continues after {@link #pause}. Returns whether it was paused. */
  public boolean resume() {
    return !halting && tree.resume();
  }

  /** As {@link #halt}, on a thread of its own. A resume that comes later has no effect. */
  void haltSoon() {
    halting = true;
    Daemons.start("cancel", this::halt);
  }

  /** As {@link #pause}, but it waits on a thread of its own, and says what went wrong. */
  CompletableFuture<Optional<String>> askForPause() {
    CompletableFuture<Boolean> paused = tree.pause();
    return CompletableFuture.supplyAsync(
        () -> awaitPause(paused), work -> Daemons.start("pause", work));
  }

  private Optional<String> awaitPause(CompletableFuture<Boolean> paused) {
    if (!ros.scheduler().await(paused, ros.scheduler().nanos() + ros.lease().toNanos())) {
      return Optional.of("a tick has not ended; the pause takes effect when it does");
    }
    return paused.join()
        ? ros.awaitStops(this::sent).stream()
            .findFirst()
            .map(goal -> "it is paused, but " + goal.describeDoubt())
        : Optional.of("it has ended, or was halted or resumed");
  }

  private void haltWithoutTick() {
    for (GoalHandle<?, ?> goal : ros.liveGoals()) {
      if (sent(goal) && !goal.options().stopGoal()) {
        var unused = goal.asyncCancel("the mission was halted, and its tick has not ended");
      }
    }
    if (!tree.tryClose(ros.lease())) {
      String where =
          tree.busyNode()
              .map(node -> node + " (" + node.config().position() + ")")
              .orElse("a tick");
      end(
          Status.FAILURE,
          new IllegalStateException(where + " did not return, so its tree could not be halted"));
    }
  }

  boolean isOver() {
    return !thread.isAlive();
  }

  void closeWithin(Duration patience) {
    tree.tryClose(Duration.ZERO);
    try {
      thread.join(patience.toMillis());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
