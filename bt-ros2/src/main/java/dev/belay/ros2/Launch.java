package dev.belay.ros2;

import dev.belay.core.Cleanup;
import dev.belay.core.Node;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.SendOptions;
import dev.belay.ros2.internal.Clearance;
import dev.belay.ros2.internal.Saves;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What the first goal of a node's run waits for, at the end of each tick and in this order: the
 * cleanups, its resources, fresh answers to the conditions, and the checkpoint. For the ticking
 * thread.
 */
final class Launch {
  private final Node node;
  private final GoalScope scope;
  private final Resources resources;
  private final Saves saves;
  private final Clearance clearance;

  private List<String> names = List.of();
  private boolean waitsForStop;
  private boolean movesRobot;

  /** Null until the end of the run's first tick. */
  private @Nullable List<Cleanup> cleanups;

  private @Nullable CompletableFuture<Optional<String>> saved;

  /**
   * The cleanups that ran while the goal could not be built yet. One of them may have failed since.
   */
  private final Set<Cleanup> earlier = new LinkedHashSet<>();

  Launch(Node node, RosContext ros, Clearance clearance) {
    this.node = node;
    this.scope = GoalScope.of(node.config());
    this.resources = Resources.of(ros);
    this.saves = Saves.of(node.config());
    this.clearance = clearance;
  }

  /** The node starts or resumes. */
  void clear() {
    earlier.clear();
  }

  /** At the end of a tick in which the goal could not be built. */
  void noteCleanups() {
    earlier.addAll(scope.cleanupsBefore(node));
  }

  void begin(List<String> used, SendOptions options) {
    names = used;
    waitsForStop = options.sender().waitsForStop();
    movesRobot = options.movesRobot();
    cleanups = null;
    saved = null;
  }

  /** Whether the goal may be sent. If it never can be, {@code refuse} gets the reason. */
  boolean isClear(BiConsumer<FailureReason, String> refuse) {
    if (cleanups == null) {
      noteCleanups();
      cleanups = waitsForStop ? List.copyOf(earlier) : List.of();
    }
    Optional<Cleanup> failed =
        cleanups.stream().filter(cleanup -> cleanup.failure().isPresent()).findFirst();
    if (failed.isPresent()) {
      refuse.accept(FailureReason.PREVIOUS_GOAL_ACTIVE, failed.get().toString());
      return false;
    }
    if (cleanups.stream().anyMatch(cleanup -> cleanup.holds(node))) {
      return false;
    }
    // Resources are claimed only now: this tick may have halted the node that held them, and a
    // cleanup may need them.
    Optional<String> busy = resources.claim(node, names);
    busy.ifPresent(why -> refuse.accept(FailureReason.RESOURCE_BUSY, why));
    return busy.isEmpty() && clearance.isGiven() && (!movesRobot || isSaved(refuse));
  }

  private boolean isSaved(BiConsumer<FailureReason, String> refuse) {
    if (saved == null) {
      saved = saves.before(node);
    }
    if (!saved.isDone()) {
      return false;
    }
    saved.join().ifPresent(why -> refuse.accept(FailureReason.CHECKPOINT_FAILED, why));
    return saved.join().isEmpty();
  }

  /** The run is over, so a restart should not repeat it. */
  void end() {
    resources.release(node, names);
    if (movesRobot) {
      saves.soon();
    }
  }
}
