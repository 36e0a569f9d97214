package dev.belay.core;

import dev.belay.core.run.TreeState;
import dev.belay.core.run.Turnstile;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A loaded tree. One thread at a time ticks it; any thread may halt or close it.
 *
 * <p>Every way out halts the running nodes: an error, an interrupt, {@link #halt} and {@link
 * #close}. Each of these, and each tick, ends with one wait of at most the halt budget for the
 * nodes that are stopping.
 *
 * <p>The thread that does such a halt then ticks the cleanups of {@code TryFinally} to their end,
 * before it returns from {@link #tick}, {@link #run} or {@link #halt}.
 */
public final class Tree implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Tree.class);
  private static final Duration FOREVER = Duration.ofDays(36_500);

  private final Engine engine;
  private final Turnstile turnstile = new Turnstile();
  private List<Node> nodes = List.of();
  private List<Subtree> subtrees = List.of();
  private List<Diagnostic> diagnostics = List.of();
  private TreeState state = TreeState.NEW;
  private Course course;

  /** Not done from a halt that leaves cleanups until they are over, and a closed tree is closed. */
  private volatile CompletableFuture<Boolean> cleanedUp = CompletableFuture.completedFuture(true);

  /** What a request from any thread is for. Once it is CLOSE, it stays so. */
  private volatile HaltCause.Kind requested = HaltCause.Kind.HALT;

  Tree(Engine engine) {
    this.engine = engine;
    // A tree whose load has failed can still be closed.
    this.course = new Course(engine, nodes, subtrees);
  }

  void complete(List<Node> nodes, List<Subtree> subtrees, List<Diagnostic> diagnostics) {
    this.nodes = Collections.unmodifiableList(nodes);
    this.subtrees = Collections.unmodifiableList(subtrees);
    this.diagnostics = diagnostics;
    course = new Course(engine, nodes, subtrees);
  }

  /**
   * Ticks the root once. After the tree has finished or been halted, this starts it again.
   *
   * @return the root's status once no cleanup is left, or IDLE if the tree was halted meanwhile or
   *     is closed
   * @throws TickException if a node threw; the tree has then been halted
   * @throws IllegalStateException if the tree is being ticked already
   */
  public Status tick() {
    turnstile.enter();
    try {
      return tickOnce();
    } finally {
      leave();
    }
  }

  /**
   * Ticks the tree until it finishes: once each tick period, and sooner when a node wakes it. An
   * interrupt halts the tree, and stays set. A halt that came before the tree's very first tick
   * ends this run before it starts anything.
   *
   * @return SUCCESS, FAILURE or SKIPPED; or IDLE if the tree was halted or is closed
   * @throws TickException if a node threw; the tree has then been halted
   * @throws IllegalStateException if the tree is being ticked already
   */
  public Status run() {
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

  /**
   * Halts the running nodes, resets all nodes and ends {@link #run}. It happens between ticks: on
   * the ticking thread if there is one, else on this one. Returns when the halt and its wait are
   * over; from a hook or an observer it returns at once, and the halt follows at the tick's end.
   */
  public void halt() {
    tryHalt(FOREVER);
  }

  /**
   * As {@link #halt}, but gives up if the tick under way does not end within {@code timeout}. The
   * tree is then halted as soon as that tick ends.
   *
   * @return whether the halt is over
   */
  public boolean tryHalt(Duration timeout) {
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

  /**
   * Halts the tree for good, waits for its cleanups, and lets its nodes release their resources.
   * May be called again.
   */
  @Override
  public void close() {
    tryClose(FOREVER);
    if (!isCallerInside()) {
      cleanedUp.join();
    }
  }

  /** As {@link #close}, with the patience and the result of {@link #tryHalt}. */
  public boolean tryClose(Duration timeout) {
    requested = HaltCause.Kind.CLOSE;
    return tryHalt(timeout);
  }

  public boolean isClosed() {
    return requested == HaltCause.Kind.CLOSE;
  }

  /**
   * Pauses the whole tree at the end of the tick under way, or in the next. Its running leaves are
   * stopped, and its progress is kept. A halt ends the pause. Safe from any thread.
   *
   * @return true after that tick's wait; false if the tree ended, was halted or was resumed first
   */
  public CompletableFuture<Boolean> pause() {
    CompletableFuture<Boolean> paused = course.askForPause();
    if (isClosed() || isCleaningUp()) {
      course.dropPause();
    }
    wake();
    return paused;
  }

  /** Undoes {@link #pause}, and returns whether there was one. Safe from any thread. */
  public boolean resume() {
    boolean wasPaused = course.dropPause();
    wake();
    return wasPaused;
  }

  /** Whether {@link #pause} holds. A {@code PauseWhen} does not count. */
  public boolean isPaused() {
    return course.isPauseWanted();
  }

  /**
   * Where the tree stands. Call it from an observer at a tick's end, or while nothing ticks.
   *
   * @throws IllegalStateException if a node does not say what it {@linkplain Node#remember
   *     remembers}
   */
  public Progress progress() {
    return course.save();
  }

  /**
   * Makes a tree that has never been ticked go on from where another of the same definition stood.
   * Its first tick resumes the leaves that were running.
   */
  public void restore(Progress progress) {
    if (state != TreeState.NEW) {
      throw new IllegalStateException("only a tree that has not been ticked can be restored");
    }
    course.restore(progress);
  }

  /** Whether the tree has been halted, and its cleanups are still being ticked. */
  public boolean isCleaningUp() {
    return !cleanedUp.isDone();
  }

  /**
   * Halts the cleanups that run, and starts no other for as long as the tree lives. Safe from any
   * thread.
   */
  public void haltCleanups() {
    engine.cleanups.halt("was halted");
  }

  /**
   * From a hook or an observer: keeps the cleanups of the work that has begun from starting.
   *
   * @param why completes "was not started, since"; null lets them start after all
   */
  public void barCleanups(@Nullable String why) {
    course.barCleanups(why);
  }

  /** Makes {@link #run} tick without waiting out its period. Safe from any thread. */
  public void wake() {
    engine.pacer.wake();
  }

  /** Whether the caller is a hook or an observer of this tree, for which a halt cannot wait. */
  public boolean isCallerInside() {
    return turnstile.isInside();
  }

  /** The node whose code is running now, for another thread to name when a tick does not end. */
  public Optional<Node> busyNode() {
    int uid = engine.busy;
    return nodes.stream().filter(node -> node.config.uid() == uid).findFirst();
  }

  /** The ID of the main tree. */
  public String id() {
    return subtrees.get(0).id();
  }

  public Node root() {
    return nodes.get(0);
  }

  /** All nodes, depth first, which is the order of their UIDs. */
  public List<Node> nodes() {
    return nodes;
  }

  /** The main tree, and then each instance of a subtree, depth first. */
  public List<Subtree> subtrees() {
    return subtrees;
  }

  /** The main tree's blackboard. */
  public Blackboard blackboard() {
    return subtrees.get(0).blackboard();
  }

  /** Changes the tick period, from any thread, also while the tree runs. */
  public synchronized void setTickPeriod(Duration period) {
    engine.options = engine.options.toBuilder().tickPeriod(period).build();
    engine.pacer.setPeriod(period);
  }

  /** Changes the halt budget, from any thread. It applies from the next wait on. */
  public synchronized void setHaltBudget(Duration budget) {
    engine.options = engine.options.toBuilder().haltBudget(budget).build();
  }

  public TreeOptions options() {
    return engine.options;
  }

  /** The warnings found at load, and the errors that a loader which is not strict lets through. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  /** Adds an observer, from any thread. It hears everything from the next tick on. */
  public void addObserver(TreeObserver observer) {
    engine.observers.add(observer);
  }

  /** Undoes {@link #addObserver}. */
  public void removeObserver(TreeObserver observer) {
    engine.observers.remove(observer);
  }

  private void awaitNextTick() {
    try {
      if (!turnstile.isHaltOwed()) {
        engine.pacer.awaitNextTick();
      }
    } catch (RuntimeException | Error e) {
      // A clock that throws is one more way out of the loop.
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

  /** An interrupt that comes meanwhile halts them, as a second signal does. */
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
}
