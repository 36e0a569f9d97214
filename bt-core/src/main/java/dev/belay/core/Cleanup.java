package dev.belay.core;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One run of a {@code TryFinally}'s cleanup, which begins when the work ends. Any thread may call
 * its methods.
 */
public final class Cleanup {
  /** How the work ended. */
  public enum Cause {
    SUCCESS,
    FAILURE,
    HALTED,
    ERROR,
    SHUTDOWN
  }

  /** A pause of a branch, which lasts until the branch is ticked or reset. */
  private record Pause(Node branch, @Nullable Node decider) {
    boolean lasts() {
      return branch.paused && (decider == null || decider.isRunning());
    }
  }

  final TryFinally owner;
  final Node root;
  private final Cause cause;
  private final List<Pause> pauses = new ArrayList<>();
  private volatile boolean paused;
  private volatile boolean over;
  private volatile @Nullable String failure;

  /** The number of the tick in which its work ended. */
  final long beganIn;

  /** The number of the latest tick that ticked it. */
  long tickedIn = -1;

  Cleanup(TryFinally owner, Cause cause, long beganIn) {
    this.beganIn = beganIn;
    this.owner = owner;
    this.root = owner.children[1];
    this.cause = cause;
  }

  /** The {@code TryFinally}. */
  public Node node() {
    return owner;
  }

  public Cause cause() {
    return cause;
  }

  public boolean isOver() {
    return over;
  }

  /** Why the cleanup did not finish; empty while it runs, and if it has finished. */
  public Optional<String> failure() {
    return Optional.ofNullable(failure);
  }

  /** Whether a node is a part of this cleanup. */
  public boolean includes(Node other) {
    return root.contains(other);
  }

  /**
   * Whether the work that another node starts should wait for this cleanup. Two cleanups do not
   * wait for each other unless one is a part of the other, and nothing waits for a paused cleanup.
   */
  public boolean holds(Node other) {
    if (over || paused || includes(other)) {
      return false;
    }
    for (Node above = other; above != null; above = above.parent) {
      if (above.apart && !above.contains(owner)) {
        return false;
      }
    }
    return true;
  }

  /** Which cleanup this is, and why it did not finish if it did not. */
  @Override
  public String toString() {
    String name = "the cleanup of " + owner + " (" + owner.config.position() + ")";
    return failure().map(why -> name + " " + why).orElse(name);
  }

  void pauseWith(Node branch, @Nullable Node decider) {
    var pause = new Pause(branch, decider);
    if (!pauses.contains(pause)) {
      pauses.add(pause);
    }
    paused = true;
    owner.timer.suspend();
    root.pauseNow();
  }

  void reviewPauses() {
    pauses.removeIf(pause -> !pause.lasts());
    paused = !pauses.isEmpty();
  }

  boolean isPaused() {
    reviewPauses();
    return paused;
  }

  void end(@Nullable String why) {
    failure = why;
    over = true;
  }
}
