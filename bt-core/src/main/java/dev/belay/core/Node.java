package dev.belay.core;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * A node of a running tree. Extend {@link StatefulAction}, {@link Leaf}, {@link Decorator} or
 * {@link Control}.
 *
 * <p>One thread at a time runs a tree's hooks, so a node needs no locks. Hooks must not block.
 */
public abstract sealed class Node permits Leaf, Control, Decorator {
  static final Node[] NO_CHILDREN = {};

  private static final int MOST_ROUNDS = 1_000;

  /** Loops inside loops multiply. */
  private static final int MOST_ROUNDS_OF_ALL_LOOPS = 20_000;

  final NodeConfig config;
  final Engine engine;
  Node[] children = NO_CHILDREN;
  @Nullable Conditions conditions;
  @Nullable Node parent;

  /** The UID of its last descendant, or its own UID if it has none. */
  int lastUid;

  /** Whether it is the top of a cleanup that is not over, which no reset from above may reach. */
  boolean apart;

  /** True from a pause until this node's next tick or reset. */
  boolean paused;

  /** A leaf whose work a pause or a restart has stopped, and which has not resumed it. */
  private boolean interrupted;

  private long pausedAt;
  private long timePaused;
  private Status state = Status.IDLE;

  Node(NodeConfig config) {
    this.config = config;
    this.engine = config.engine();
  }

  /** Does one step of work. Never returns IDLE. What it throws halts the tree. */
  protected abstract Status tick();

  /**
   * Stops what this node started. Called only on a RUNNING node, once, after its running
   * descendants have been halted. What it throws is reported and stops nothing.
   */
  protected void onHalted() {}

  /**
   * Forgets progress, such as a cursor or a count. Called after {@link #onHalted}, and on every
   * node when the whole tree is halted. A node that finishes by itself does not get this call. It
   * may come twice.
   */
  protected void onReset() {}

  /**
   * Called on a RUNNING node when its branch is paused, after its running descendants. It stays
   * RUNNING and keeps its fields, and its next tick ends the pause. See also {@link Leaf#onResume}.
   */
  protected void onPaused() {}

  /**
   * Passes the fields that hold this node's progress through {@code memory}, for a checkpoint. A
   * control or a decorator that does not override this cannot be in a tree that has a checkpoint.
   */
  protected void remember(Memory memory) {
    if (!config.type().isBuiltIn()) {
      throw new IllegalStateException(
          config.position()
              + ": "
              + this
              + " does not say how to save its progress: override remember(Memory) in "
              + getClass().getName());
    }
  }

  /** Releases resources. Called once, when the tree is closed or when its load fails. */
  protected void onClosed() {}

  /** This node's ID, name, place and ports. */
  public final NodeConfig config() {
    return config;
  }

  /** What this node last returned, until its parent resets it to IDLE. */
  public final Status status() {
    return state;
  }

  /** The children, in declaration order. Empty until the tree is loaded. */
  public final List<Node> children() {
    return Collections.unmodifiableList(Arrays.asList(children));
  }

  /** Whether this node is starting afresh: it is IDLE or SKIPPED. */
  protected final boolean isFresh() {
    return state == Status.IDLE || state == Status.SKIPPED;
  }

  /** Becomes RUNNING now, so that observers see this node start before its children. */
  protected final void markRunning() {
    moveTo(Status.RUNNING);
  }

  /**
   * The port's value.
   *
   * @throws PortException if it has none, or one that does not convert
   */
  protected final <T> T read(Input<T> port) {
    return config.read(port);
  }

  /**
   * The port's value; empty if the port is not given or its entry has no value.
   *
   * @throws PortException if the value does not convert
   */
  protected final <T> Optional<T> readOptional(Input<T> port) {
    return config.readOptional(port);
  }

  /** Writes the port's entry. Does nothing if the port is not given. */
  protected final <T> void write(Output<T> port, T value) {
    config.write(port, value);
  }

  /** The blackboard of the subtree that this node is in. */
  protected final Blackboard blackboard() {
    return config.blackboard();
  }

  /**
   * Adds {@code stopped} to the halt wait at the end of this tick or halt. The engine waits for all
   * such stages together, for at most the halt budget.
   */
  protected final void joinHaltWait(CompletionStage<?> stopped) {
    engine.joinHaltWait(stopped);
  }

  /**
   * Runs {@code task} at the end of this tick or halt, after the halt wait, in the order of these
   * calls. It runs also if the tick throws or this node is halted meanwhile.
   */
  protected final void afterTick(Runnable task) {
    engine.afterTick(this, task);
  }

  /** Makes the run loop tick without waiting out its period. Safe from any thread. */
  protected final void wake() {
    engine.pacer.wake();
  }

  /**
   * For a node that has a child start over in each tick. If that child wakes the tree each time,
   * the next tick comes after a millisecond, and not at once.
   */
  protected final void restBeforeNextTick() {
    engine.pacer.rest();
  }

  /**
   * For a node that ticks its children more than once in a tick: whether it may start another
   * round. If not, the node must return RUNNING, so that the tick ends and a halt can take effect.
   * The next tick follows at once.
   *
   * @param roundsSoFar how many rounds the node has run in this call of {@link #tick}
   */
  protected final boolean mayGoRound(int roundsSoFar) {
    if (roundsSoFar < MOST_ROUNDS && ++engine.rounds < MOST_ROUNDS_OF_ALL_LOOPS) {
      return true;
    }
    wake();
    return false;
  }

  /** Why this node is being halted; empty outside a halt. */
  protected final Optional<HaltCause> haltCause() {
    return Optional.ofNullable(engine.cause());
  }

  @Override
  public String toString() {
    return config.path();
  }

  final boolean isRunning() {
    return state == Status.RUNNING;
  }

  /** Whether the other is this node, or below it. */
  final boolean contains(Node other) {
    return other.engine == engine
        && other.config.uid() >= config.uid()
        && other.config.uid() <= lastUid;
  }

  /** The tree's time, without the time for which this node has been paused. */
  final long activeNanos() {
    return (paused ? pausedAt : config.clock().nanos()) - timePaused;
  }

  /**
   * Whether an action or a user's node is running here or below. Built-in controls do not count.
   */
  final boolean hasWorkUnderWay() {
    return isRunning()
        && (children.length == 0 || !config.type().isBuiltIn() || isAnyChildAtWork());
  }

  private boolean isAnyChildAtWork() {
    for (Node child : children) {
      if (!child.apart && child.hasWorkUnderWay()) {
        return true;
      }
    }
    return false;
  }

  /** Ticks this node with its conditions, and halts what still runs below it when it ends. */
  final Status execute() {
    int outer = engine.busy;
    engine.busy = config.uid();
    try {
      if (paused) {
        unpause();
      }
      Conditions guards = conditions;
      return guards == null ? settle(tickOrResume()) : executeGuarded(guards);
    } catch (Throwable error) {
      throw failed(error);
    } finally {
      engine.busy = outer;
    }
  }

  private Status executeGuarded(Conditions guards) {
    Status result;
    if (state == Status.RUNNING) {
      if (guards.mustStop()) {
        engine.halt(this, this, "_while became false");
        return Status.SKIPPED;
      }
      result = tickOrResume();
    } else {
      result = guards.before();
      if (result == null) {
        result = tick();
      } else if (state == Status.SKIPPED) {
        forgetProgress();
      }
    }
    guards.after(settle(result));
    return result;
  }

  private Status tickOrResume() {
    if (!interrupted) {
      return tick();
    }
    interrupted = false;
    return ((Leaf) this).onResume();
  }

  private Status settle(Status result) {
    if (result != Status.RUNNING) {
      if (children.length != 0) {
        haltLeftovers();
      }
      if (result == Status.IDLE) {
        throw new IllegalStateException("a tick must not return IDLE");
      }
      // A skip changes nothing, except in a node that had started.
      if (result == Status.SKIPPED && state != Status.RUNNING) {
        return result;
      }
    }
    moveTo(result);
    return result;
  }

  private void haltLeftovers() {
    for (Node child : children) {
      if (child.state == Status.RUNNING) {
        resetAllBut(-1, "ended with a child still running");
        return;
      }
    }
  }

  private RuntimeException failed(Throwable error) {
    // Halts only descend through running nodes.
    for (Node child : children) {
      if (child.state == Status.RUNNING) {
        moveTo(Status.RUNNING);
      }
    }
    engine.threw(this);
    if (error instanceof TickException named) {
      return named;
    }
    if (error instanceof Error fatal
        && !(error instanceof LinkageError || error instanceof StackOverflowError)) {
      throw fatal;
    }
    return new TickException(this, error);
  }

  /** Halts the running children and resets the others, except the one at index {@code kept}. */
  final void resetAllBut(int kept, String rule) {
    Node[] all = children;
    boolean reverse = this instanceof Control control && control.haltsInReverse();
    for (int n = 0; n < all.length; n++) {
      int index = reverse ? all.length - 1 - n : n;
      if (index != kept) {
        all[index].resetBy(this, rule);
      }
    }
  }

  /** Makes this node IDLE, halting it if it is running. */
  final void resetBy(Node decider, String rule) {
    if (apart) {
      return;
    }
    if (state == Status.RUNNING) {
      engine.halt(this, decider, rule);
    } else if (state == Status.SKIPPED) {
      forgetProgress();
    } else {
      endPause();
      moveTo(Status.IDLE);
    }
  }

  /** Halts this running node, depth first. The engine has set the cause. */
  final void haltNow() {
    // As in BehaviorTree.CPP, an error runs no clean-up script where no work is under way.
    boolean onlyReset = engine.isHaltingForError() && !hasWorkUnderWay();
    resetAllBut(-1, "halted");
    engine.announceHalt(this);
    if (onlyReset) {
      forgetProgress();
      return;
    }

    if (!interrupted) {
      engine.runHook(this, "onHalted", this::onHalted);
    }
    forgetProgress();
    if (conditions != null) {
      engine.runHook(this, "_onHalted", conditions::halted);
    }
  }

  /** Pauses this node, and what runs below it. The engine has set the cause. */
  final void pauseNow() {
    if (paused) {
      return;
    }
    for (Node child : children) {
      if (child.isRunning()) {
        child.pauseNow();
      }
    }
    pausedAt = config.clock().nanos();
    paused = true;
    if (isRunning()) {
      engine.announcePause(this);
    }
    if (isRunning() && !interrupted) {
      interrupted = this instanceof Leaf;
      engine.runHook(this, "onPaused", this::onPaused);
    }
  }

  final void unpause() {
    if (paused) {
      timePaused += config.clock().nanos() - pausedAt;
      endPause();
      if (isRunning() && engine.observed) {
        engine.announce(observer -> observer.onResume(this));
      }
    }
  }

  private void endPause() {
    if (paused) {
      paused = false;
      engine.cleanups.reviewPauses();
    }
  }

  /** Takes the status that it had in another process. */
  final void revive(Status saved) {
    moveTo(saved);
    interrupted = isRunning() && this instanceof Leaf;
  }

  /** Halts what runs here and below, also below nodes that are not running. */
  final void haltAllBelow() {
    if (isRunning() && !apart) {
      haltNow();
    }
    for (int i = 0; !apart && i < children.length; i++) {
      children[i].haltAllBelow();
    }
  }

  final void forgetAllBelow() {
    if (!apart) {
      forgetProgress();
      for (Node child : children) {
        child.forgetAllBelow();
      }
    }
  }

  final void forgetProgress() {
    endPause();
    interrupted = false;
    resetAllBut(-1, "halted");
    engine.runHook(this, "onReset", this::onReset);
    moveTo(Status.IDLE);
  }

  final void closeNow() {
    engine.runHook(this, "onClosed", this::onClosed);
  }

  private void moveTo(Status next) {
    Status previous = state;
    if (previous != next) {
      state = next;
      if (engine.observed) {
        engine.announceTransition(this, previous, next);
      }
    }
  }
}
