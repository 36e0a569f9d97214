package dev.belay.core;

import dev.belay.core.run.TreeState;
import dev.belay.core.run.Turnstile;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes a tree through its ticks, halts and cleanups, for one thread at a time. {@link Tree} has
 * the contracts.
 */
final class Driver {
  private static final Logger LOG = LoggerFactory.getLogger(Tree.class);
  static final Duration FOREVER = Duration.ofDays(36_500);

  private final Engine engine;
  private final Turnstile turnstile = new Turnstile();

  private TreeState state = TreeState.NEW;

  /**
   * After a halt that leaves cleanups: completes when they are over, and any requested close is
   * done.
   */
  private volatile CompletableFuture<Boolean> cleanedUp = CompletableFuture.completedFuture(true);

  /** What a request from any thread is for. Once it is CLOSE, it stays so. */
  private volatile HaltCause.Kind requested = HaltCause.Kind.HALT;

  // A tree whose load has failed has no nodes, and can still be closed.
  private List<Node> nodes = List.of();
  Course course;

  Driver(Engine engine) {
    this.engine = engine;
    this.course = new Course(engine, nodes, List.of());
  }

  void complete(List<Node> nodes, List<Subtree> subtrees) {
    this.nodes = nodes;
    course = new Course(engine, nodes, subtrees);
  }

  Status tick() {
    turnstile.enter();
    try {
      return tickOnce();
    } finally {
      leave();
    }
  }

  Status run() {
    turnstile.enter();
    try {
      if (state == TreeState.CALLED_OFF) {
        state = TreeState.HALTED;
        return Status.IDLE;
      }
      do {
        engine.pacer.beforeTick();
        Status status = tickOnce();
        if (status != Status.RUNNING) {
          return status;
        }
        awaitNextTick();
      } while (state == TreeState.RESTING);
      return Status.IDLE;
    } finally {
      leave();
    }
  }

  boolean tryHalt(Duration timeout) {
    if (turnstile.isInside()) {
      if (state != TreeState.HALTING) {
        turnstile.request();
      }
      if (state.isBusy()) {
        return false;
      }
      // A virtual clock runs events on this thread, in the wait between ticks.
      haltBetweenTicks();
      engine.pacer.wake();
      return true;
    }
    Turnstile.Request request = turnstile.request();
    engine.pacer.wake();
    long patience = (timeout.compareTo(FOREVER) < 0 ? timeout : FOREVER).toNanos();
    long grace = patience + 2 * engine.options.haltBudget().toNanos();
    Turnstile.Outcome outcome = turnstile.await(request, patience, grace);
    if (outcome == Turnstile.Outcome.ENTERED) {
      leave();
    }
    return outcome != Turnstile.Outcome.PENDING;
  }

  void requestHalt() {
    turnstile.request();
    engine.pacer.wake();
  }

  boolean tryClose(Duration timeout) {
    requested = HaltCause.Kind.CLOSE;
    return tryHalt(timeout);
  }

  boolean isClosed() {
    return requested == HaltCause.Kind.CLOSE;
  }

  boolean isCallerInside() {
    return turnstile.isInside();
  }

  boolean isCleaningUp() {
    return !cleanedUp.isDone();
  }

  private void awaitNextTick() {
    try {
      if (!turnstile.isHaltOwed()) {
        engine.pacer.awaitNextTick();
      }
    } catch (RuntimeException | Error e) {
      // A clock that throws also ends the loop, so the tree must be halted.
      turnstile.request();
      throw e;
    }
  }

  private Status tickOnce() {
    if (state == TreeState.NEW || state == TreeState.CALLED_OFF) {
      state = TreeState.RESTING;
    }
    if (isClosed() || isStopWanted()) {
      haltBetweenTicks();
      return Status.IDLE;
    }
    Status status = Status.IDLE;
    state = TreeState.TICKING;
    engine.begin();
    try {
      status = course.tick();
    } catch (RuntimeException | Error e) {
      engine.announce(observer -> observer.onTickError(e));
      haltAll(HaltCause.Kind.ERROR, e instanceof TickException t ? t.node() : null, "error");
      throw e;
    } finally {
      status = endTick(status);
    }
    return status;
  }

  private Status endTick(Status returned) {
    state = TreeState.SETTLING;
    try {
      boolean stopped = settle(null) != null;
      Status status = stopped && returned == Status.RUNNING ? Status.IDLE : returned;
      if (engine.observed) {
        engine.observers.tickEnd(status);
      }
      course.tickEnded(status);
      if (stopped) {
        finishHalt();
      }
      return status;
    } finally {
      rest(TreeState.RESTING);
    }
  }

  private void haltBetweenTicks() {
    if (state == TreeState.CLOSED) {
      turnstile.haltBegins();
      turnstile.haltEnded();
      return;
    }
    TreeState next = state.afterHalt();
    engine.begin();
    try {
      HaltCause cause = Objects.requireNonNull(settle(haltOnRequest()));
      state = TreeState.HALTING;
      engine.announce(observer -> observer.onTreeHalted(cause));
      finishHalt();
    } finally {
      rest(next);
    }
  }

  private void rest(TreeState next) {
    if (state != TreeState.CLOSED) {
      state = next;
    }
  }

  /**
   * Waits for what is stopping, and then runs the tasks. A halt that is asked for meanwhile goes
   * first, so that the tasks start nothing for it to stop. Returns the whole tree's halt, if any.
   */
  private @Nullable HaltCause settle(@Nullable HaltCause earlier) {
    HaltCause cause = earlier;
    if (cause == null && isStopWanted()) {
      cause = haltOnRequest();
    }
    engine.awaitStops();
    if (cause == null && isStopWanted()) {
      cause = haltOnRequest();
      engine.awaitStops();
    }
    engine.runAfterTickTasks();
    return cause;
  }

  private boolean isStopWanted() {
    return turnstile.isHaltOwed() || Thread.currentThread().isInterrupted();
  }

  private HaltCause haltOnRequest() {
    boolean asked = turnstile.isHaltOwed();
    turnstile.haltBegins();
    if (isClosed()) {
      return haltAll(HaltCause.Kind.CLOSE, null, "the tree was closed");
    }
    return asked
        ? haltAll(HaltCause.Kind.HALT, null, "the tree was halted")
        : haltAll(HaltCause.Kind.INTERRUPT, null, "the ticking thread was interrupted");
  }

  private HaltCause haltAll(HaltCause.Kind kind, @Nullable Node culprit, String rule) {
    state = TreeState.HALTING;
    try {
      course.reset();
      return engine.haltAll(nodes.stream().findFirst(), kind, culprit, rule);
    } finally {
      if (!engine.cleanups.isEmpty() && !isCleaningUp()) {
        cleanedUp = new CompletableFuture<>();
      }
      state = TreeState.SETTLING;
      if (isClosed() && kind == HaltCause.Kind.ERROR) {
        // A hook may have closed the tree during this halt.
        turnstile.request();
      }
    }
  }

  private void finishHalt() {
    if (isClosed() && engine.cleanups.isEmpty() && state != TreeState.CLOSED) {
      state = TreeState.HALTING;
      engine.close(nodes);
      engine.announce(TreeObserver::onClosed);
      state = TreeState.CLOSED;
    }
    turnstile.haltEnded();
  }

  private void leave() {
    try {
      do {
        if (turnstile.isHaltOwed()) {
          haltBetweenTicks();
        }
        if (isCleaningUp()) {
          finishCleanups();
        }
      } while (!turnstile.tryLeave());
    } catch (RuntimeException | Error e) {
      turnstile.leave();
      throw e;
    }
  }

  /** An interrupt that comes meanwhile halts the cleanups, as a second signal does. */
  private void finishCleanups() {
    boolean interrupted = Thread.interrupted();
    try {
      while (!engine.cleanups.isEmpty()) {
        engine.pacer.beforeTick();
        if (Thread.interrupted()) {
          interrupted = true;
          engine.cleanups.abandon("was interrupted");
        }
        tickCleanups();
        if (turnstile.isHaltOwed()) {
          haltBetweenTicks();
        } else if (!engine.cleanups.isEmpty()) {
          engine.pacer.awaitNextTick();
        }
      }
    } finally {
      engine.cleanups.abandon("could not be ticked");
      finishHalt();
      cleanedUp.complete(true);
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void tickCleanups() {
    state = TreeState.TICKING;
    engine.begin();
    try {
      engine.cleanups.tickTheRest();
    } catch (TickException e) {
      // That cleanup has ended as a failure, and the others go on.
      LOG.debug("A cleanup threw", e);
    } finally {
      engine.haltThrowers();
      state = TreeState.SETTLING;
      engine.awaitStops();
      engine.runAfterTickTasks();
      Status status = engine.cleanups.isEmpty() ? Status.IDLE : Status.RUNNING;
      engine.announce(observer -> observer.onTickEnd(status));
      state = TreeState.HALTED;
    }
  }

  void close() {
    tryClose(FOREVER);
    if (!isCallerInside()) {
      cleanedUp.join();
    }
  }

  boolean isNew() {
    return state == TreeState.NEW;
  }
}
