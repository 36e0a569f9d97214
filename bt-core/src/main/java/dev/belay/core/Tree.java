package dev.belay.core;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A loaded tree. One thread at a time ticks it; any thread may halt or close it.
 *
 * <p>The running nodes are halted by each of these: an error, an interrupt, {@link #halt} and
 * {@link #close}. Each such halt, and each tick, ends with one wait of at most the halt budget for
 * the nodes that are stopping.
 *
 * <p>The thread that does such a halt then ticks the cleanups of {@code TryFinally} to their end,
 * before it returns from {@link #tick}, {@link #run} or {@link #halt}.
 */
public final class Tree implements AutoCloseable {

  private final Engine engine;
  private final Driver driver;

  private List<Node> nodes = List.of();
  private List<Subtree> subtrees = List.of();
  private List<Diagnostic> diagnostics = List.of();

  Tree(Engine engine) {
    this.engine = engine;
    this.driver = new Driver(engine);
  }

  void complete(List<Node> nodes, List<Subtree> subtrees, List<Diagnostic> diagnostics) {
    this.nodes = Collections.unmodifiableList(nodes);
    this.subtrees = Collections.unmodifiableList(subtrees);
    this.diagnostics = diagnostics;
    driver.complete(nodes, subtrees);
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
    return driver.tick();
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
    return driver.run();
  }

  /**
   * Halts the running nodes, resets all nodes and ends {@link #run}. It happens between ticks: on
   * the ticking thread if there is one, else on this one. Returns when the halt and its wait are
   * over; from a hook or an observer it returns at once, and the halt follows at the tick's end.
   */
  public void halt() {
    tryHalt(Driver.FOREVER);
  }

  /**
   * As {@link #halt}, but gives up if the tick under way does not end within {@code timeout}. The
   * tree is then halted as soon as that tick ends.
   *
   * @return whether the halt is over
   */
  public boolean tryHalt(Duration timeout) {
    return driver.tryHalt(timeout);
  }

  /**
   * Asks for a halt and returns at once, so that many trees can halt together. The thread that is
   * in {@link #run} does it. If there is no such thread, the halt takes the place of the next tick.
   */
  public void requestHalt() {
    driver.requestHalt();
  }

  /**
   * Halts the tree permanently, waits for its cleanups, and lets its nodes release their resources.
   * May be called again.
   */
  @Override
  public void close() {
    driver.close();
  }

  /** As {@link #close}, with the timeout and the result of {@link #tryHalt}. */
  public boolean tryClose(Duration timeout) {
    return driver.tryClose(timeout);
  }

  public boolean isClosed() {
    return driver.isClosed();
  }

  /**
   * Pauses the whole tree at the end of the tick under way, or in the next. Its running leaves are
   * stopped, and its progress is kept. A halt ends the pause. Safe from any thread.
   *
   * @return true after that tick's wait; false if the tree ended, was halted or was resumed first
   */
  public CompletableFuture<Boolean> pause() {
    CompletableFuture<Boolean> paused = driver.course.askForPause();
    if (isClosed() || isCleaningUp()) {
      driver.course.dropPause();
    }
    wake();
    return paused;
  }

  /** Undoes {@link #pause}, and returns whether there was one. Safe from any thread. */
  public boolean resume() {
    boolean wasPaused = driver.course.dropPause();
    wake();
    return wasPaused;
  }

  /**
   * Whether a {@link #pause} was asked for and has not ended. A {@code PauseWhen} does not count.
   */
  public boolean isPaused() {
    return driver.course.isPauseWanted();
  }

  /**
   * The tree's progress. Call it from an observer at a tick's end, or while nothing ticks.
   *
   * @throws IllegalStateException if a node does not say what it {@linkplain Node#remember
   *     remembers}
   */
  public Progress progress() {
    return driver.course.save();
  }

  /**
   * Makes a tree that has never been ticked continue from the progress of another tree of the same
   * definition. Its first tick resumes the leaves that were running.
   */
  public void restore(Progress progress) {
    if (!driver.isNew()) {
      throw new IllegalStateException("only a tree that has not been ticked can be restored");
    }
    driver.course.restore(progress);
  }

  /** Whether the tree has been halted, and its cleanups are still being ticked. */
  public boolean isCleaningUp() {
    return driver.isCleaningUp();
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
   * @param why the reason, which follows the words "was not started, since"; null allows the
   *     cleanups again
   */
  public void barCleanups(@Nullable String why) {
    driver.course.barCleanups(why);
  }

  /** Makes {@link #run} tick without waiting out its period. Safe from any thread. */
  public void wake() {
    engine.pacer.wake();
  }

  /** Whether the caller is a hook or an observer of this tree, for which a halt cannot wait. */
  public boolean isCallerInside() {
    return driver.isCallerInside();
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

  /** Adds an observer, from any thread. It is told of everything from the next tick on. */
  public void addObserver(TreeObserver observer) {
    engine.observers.add(observer);
  }

  /** Undoes {@link #addObserver}. */
  public void removeObserver(TreeObserver observer) {
    engine.observers.remove(observer);
  }
}
