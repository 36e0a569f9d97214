package dev.belay.mission;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.ros2.NodeSender;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.node.RosNode;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of a tree. It ends only when its goals have ended, or are in doubt. Thread-safe. */
public final class Mission {
  private static final Logger LOG = LoggerFactory.getLogger(Mission.class);

  private final Tree tree;
  private final CompletableFuture<MissionResult> result = new CompletableFuture<>();
  private final Thread thread;

  private Mission(Tree tree, RosContext ros, RosNode services) {
    this.tree = tree;
    this.thread = new Thread(() -> run(ros, services), "belay-mission");
    // A program whose main method has returned is not over while its robot is at work.
    thread.setDaemon(false);
  }

  static Mission start(Tree tree, RosContext ros, RosNode services) {
    Mission mission = new Mission(tree, ros, services);
    mission.thread.start();
    return mission;
  }

  private void run(RosContext ros, RosNode services) {
    Status status = Status.FAILURE;
    Throwable error = null;
    try (tree) {
      status = services.run(tree);
    } catch (RuntimeException | Error e) {
      LOG.debug("the mission failed", e);
      error = e;
    }
    try {
      result.complete(
          new MissionResult(status, Optional.ofNullable(error), ros.awaitStops(this::sent)));
    } catch (RuntimeException | Error e) {
      result.completeExceptionally(e);
    }
  }

  private boolean sent(GoalHandle<?, ?> goal) {
    return goal.options().sender() instanceof NodeSender sender
        && tree.equals(sender.node().config().tree());
  }

  /** Its tree, whose blackboard can still be read after the end. */
  public Tree tree() {
    return tree;
  }

  /** Completes on the mission's thread. Cancelling the future does nothing to the mission. */
  public CompletableFuture<MissionResult> result() {
    return result.copy();
  }

  /**
   * Waits for the end. An interrupt halts the mission, does not shorten the wait, and stays set.
   */
  public MissionResult await() {
    try {
      thread.join();
    } catch (InterruptedException e) {
      halt();
      Thread.currentThread().interrupt();
    }
    return result.join();
  }

  /**
   * Halts the tree, as {@link Tree#halt} does. When it returns the cancels have left; {@link
   * #result} says when the goals have stopped. Do not call it from a transport's listener, whose
   * thread brings the answers.
   */
  public void halt() {
    tree.halt();
    // A run that has not begun must not wait for its clock.
    tree.close();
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
