package dev.belay.core;

import dev.belay.core.text.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The cleanups of one tree that are not over. No halt of the tree reaches their nodes. */
final class Cleanups {
  private final Engine engine;

  /** An inner cleanup comes before its outer cleanup, since it was halted first. */
  private final List<Cleanup> pending = new ArrayList<>();

  private long tick;
  private volatile @Nullable String haltedFor;

  Cleanups(Engine engine) {
    this.engine = engine;
  }

  boolean isEmpty() {
    return pending.isEmpty();
  }

  Cleanup add(TryFinally owner, Cleanup.Cause cause) {
    var cleanup = new Cleanup(owner, cause, tick);
    cleanup.root.apart = true;
    pending.add(cleanup);
    engine.announce(observer -> observer.onCleanupBegin(cleanup));
    return cleanup;
  }

  /** From any thread: ends the pending cleanups, and all later ones, at the next tick. */
  void halt(String why) {
    haltedFor = why;
    engine.pacer.wake();
  }

  /** After the root's tick: ticks the cleanups that their own node has not ticked. */
  void tickTheRest() {
    if (!pending.isEmpty()) {
      List<Cleanup> before;
      // A cleanup may halt a TryFinally of its own, whose cleanup then starts in this tick too.
      do {
        before = List.copyOf(pending);
        before.forEach(this::tick);
      } while (!before.containsAll(pending));
      tick++;
    }
  }

  void tick(Cleanup cleanup) {
    String halted = haltedFor;
    if (cleanup.isOver() || cleanup.tickedIn == tick) {
      return;
    }
    if (halted != null) {
      end(cleanup, halted);
      return;
    }
    if (cleanup.isPaused() || waitsForInner(cleanup)) {
      return;
    }
    cleanup.tickedIn = tick;
    try {
      Optional<String> obstacle = cleanup.owner.whyCleanupCannotRun();
      Status result = obstacle.isPresent() ? Status.FAILURE : cleanup.root.execute();
      if (result != Status.RUNNING) {
        end(cleanup, result == Status.FAILURE ? obstacle.orElse("failed") : null);
      }
    } catch (RuntimeException | Error e) {
      end(cleanup, "failed: " + Wording.oneLine(Wording.causeOf(e)));
      throw e;
    }
  }

  private boolean waitsForInner(Cleanup outer) {
    Node work = outer.owner.children[0];
    return pending.stream().anyMatch(other -> work.contains(other.owner));
  }

  private void end(Cleanup cleanup, @Nullable String failure) {
    cleanup.root.apart = false;
    cleanup.root.resetBy(
        cleanup.owner, "its cleanup " + Objects.requireNonNullElse(failure, "ended"));
    pending.remove(cleanup);
    cleanup.end(failure);
    engine.announce(observer -> observer.onCleanupEnd(cleanup));
    // Nodes may be waiting for it. But a loop of instant cleanups must still wait between ticks.
    if (cleanup.beganIn != tick) {
      engine.pacer.wake();
    }
  }

  /** Ends all cleanups now, for when the tree cannot be ticked any more. */
  void abandon(String why) {
    while (!pending.isEmpty()) {
      end(pending.get(0), why);
    }
  }

  void pauseWithin(Node branch, @Nullable Node decider) {
    for (Cleanup cleanup : pending) {
      if (branch.contains(cleanup.owner)) {
        cleanup.pauseWith(branch, decider);
      }
    }
  }

  /**
   * A pause has ended. Nodes that are ticked before a cleanup must know that they have to wait for
   * it again.
   */
  void reviewPauses() {
    pending.forEach(Cleanup::reviewPauses);
  }
}
