package dev.belay.core;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One run of a tree from its root: its pause, its end, and its progress as a value. */
final class Course {
  private final Engine engine;
  private final List<Node> nodes;
  private final List<Subtree> subtrees;

  /** The root's result, which waits for the cleanups. */
  private Status result = Status.RUNNING;

  /** Not null while a pause is wanted. It completes once the pause has taken effect. */
  private final AtomicReference<@Nullable CompletableFuture<Boolean>> pause =
      new AtomicReference<>();

  private boolean isPaused;

  /** Its statuses are set in the first tick, so that observers see them. */
  private @Nullable Progress restored;

  Course(Engine engine, List<Node> nodes, List<Subtree> subtrees) {
    this.engine = engine;
    this.nodes = nodes;
    this.subtrees = subtrees;
  }

  /** RUNNING until the root has ended and no cleanup is left. */
  Status tick() {
    Node root = nodes.get(0);
    if (restored != null) {
      revive(restored);
    }
    if (pause.get() == null) {
      isPaused = false;
      root.unpause();
      if (result == Status.RUNNING) {
        result = root.execute();
        if (result.isCompleted()) {
          root.resetBy(root, "finished");
        }
      }
      engine.haltThrowers();
      engine.cleanups.tickTheRest();
      engine.haltThrowers();
    }
    Status status = engine.cleanups.isEmpty() ? result : Status.RUNNING;
    if (status != Status.RUNNING) {
      result = Status.RUNNING;
    } else if (pause.get() != null && !isPaused) {
      // Also in the tick during which the pause was asked for, so that no goal of that tick is
      // sent.
      engine.pause(root, null, "the tree was paused");
      isPaused = true;
    }
    return status;
  }

  /** Called after the tick's wait for the nodes that are stopping. */
  void tickEnded(Status status) {
    if (status != Status.RUNNING) {
      dropPause();
    } else if (isPaused) {
      Optional.ofNullable(pause.get()).ifPresent(wanted -> wanted.complete(true));
    }
  }

  /** The whole tree has been halted. */
  void reset() {
    result = Status.RUNNING;
    restored = null;
    isPaused = false;
    dropPause();
  }

  CompletableFuture<Boolean> askForPause() {
    var wanted =
        pause.updateAndGet(
            earlier -> Objects.requireNonNullElseGet(earlier, CompletableFuture::new));
    return Objects.requireNonNull(wanted).copy();
  }

  /** Returns whether a pause was wanted. */
  boolean dropPause() {
    CompletableFuture<Boolean> wanted = pause.getAndSet(null);
    if (wanted != null) {
      wanted.complete(false);
    }
    return wanted != null;
  }

  boolean isPauseWanted() {
    return pause.get() != null;
  }

  Progress save() {
    Map<Integer, Progress.Place> places = new TreeMap<>();
    for (Node node : nodes) {
      Map<String, Object> memory = new TreeMap<>();
      node.remember(new Memory(node, memory, /* restores= */ false));
      if (node.status() != Status.IDLE || !memory.isEmpty()) {
        places.put(node.config.uid(), new Progress.Place(node.status(), memory));
      }
    }
    return new Progress(
        result, places, subtrees.stream().map(subtree -> subtree.blackboard().save()).toList());
  }

  void restore(Progress progress) {
    for (int i = 0; i < subtrees.size(); i++) {
      subtrees.get(i).blackboard().restore(progress.blackboards().get(i));
    }
    progress
        .nodes()
        .forEach(
            (uid, place) -> {
              Node node = nodes.get(uid - 1);
              node.remember(new Memory(node, place.memory(), /* restores= */ true));
            });
    result = progress.result();
    restored = progress;
  }

  private void revive(Progress progress) {
    restored = null;
    new TreeMap<>(progress.nodes())
        .forEach((uid, place) -> nodes.get(uid - 1).revive(place.status()));
    // Backwards, since inner cleanups come first.
    for (int i = nodes.size() - 1; i >= 0; i--) {
      if (nodes.get(i) instanceof TryFinally owner) {
        owner.reviveCleanup();
      }
    }
  }

  /** Forbids the cleanups of all the work that has begun. Null allows them again. */
  void barCleanups(@Nullable String why) {
    for (Node node : nodes) {
      if (node instanceof TryFinally owner) {
        owner.barredFor = why;
      }
    }
  }
}
