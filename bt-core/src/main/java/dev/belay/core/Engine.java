package dev.belay.core;

import dev.belay.core.run.Pacer;
import dev.belay.core.store.Scripts;
import dev.belay.core.text.Wording;
import dev.belay.core.time.SteadyClock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What one tree's nodes share: the halt under way, the work for the tick's end, the observers. */
final class Engine {
  private static final Logger LOG = LoggerFactory.getLogger(Tree.class);

  private record Task(Node node, Runnable work) {}

  /** A halt, and how many nodes it has reached. */
  private static final class Halt {
    final HaltCause cause;
    int reached;

    Halt(HaltCause cause) {
      this.cause = cause;
    }
  }

  volatile TreeOptions options;

  final Scripts scripts;
  final Pacer pacer;
  final Cleanups cleanups = new Cleanups(this);
  final Observers observers;
  final Map<Class<?>, Object> treeLocals = new HashMap<>();

  /** Whether there were observers when this tick or halt began. */
  boolean observed;

  /**
   * The UID of the node whose code runs now, or 0. Other threads read it only to name a stuck node.
   */
  int busy;

  /** How many rounds the loops have run in this tick. */
  int rounds;

  private final List<CompletionStage<?>> stopping = new ArrayList<>();
  private final Queue<Task> tasks = new ArrayDeque<>();
  private final List<Node> throwers = new ArrayList<>();
  private @Nullable Halt current;
  private @Nullable Halt latest;
  private long halts;

  Engine(TreeOptions options, Scripts scripts) {
    this.options = options;

    this.scripts = scripts;
    this.pacer = new Pacer(options.steadyClock(), options.tickPeriod());
    this.observers = new Observers(options.observers());
  }

  /** Starts a tick, or a halt between ticks. */
  void begin() {
    observed = !observers.isEmpty();
    latest = null;
    rounds = 0;
  }

  @Nullable HaltCause cause() {
    return current == null ? null : current.cause;
  }

  boolean isHaltingForError() {
    return current != null && current.cause.kind() == HaltCause.Kind.ERROR;
  }

  /** Halts a running node. One decision of one node in one tick is one halt. */
  void halt(Node target, Node decider, String rule) {
    if (!throwers.isEmpty()) {
      throwers.remove(target);
    }
    if (current != null) {
      target.haltNow();
      return;
    }
    if (latest == null || latest.cause.node() != decider || !latest.cause.rule().equals(rule)) {
      latest = newHalt(HaltCause.Kind.NODE, decider, rule);
    }
    current = latest;
    try {
      target.haltNow();
    } finally {
      current = null;
    }
  }

  /** Pauses a branch, and the cleanups in it that are not over. */
  void pause(Node branch, @Nullable Node decider, String rule) {
    if (branch.paused && cleanups.isEmpty()) {
      return;
    }
    Halt outer = current;
    current = newHalt(HaltCause.Kind.PAUSE, decider, rule);
    try {
      branch.pauseNow();
      cleanups.pauseWithin(branch, decider);
    } finally {
      current = outer;
    }
  }

  /** Halts what runs, and then resets every node, except the cleanups. */
  HaltCause haltAll(Optional<Node> root, HaltCause.Kind kind, @Nullable Node culprit, String rule) {
    Halt halt = newHalt(kind, culprit, rule);
    current = halt;
    try {
      root.ifPresent(Node::haltAllBelow);
      root.ifPresent(Node::forgetAllBelow);
    } finally {
      current = null;
      throwers.clear();
    }
    return halt.cause;
  }

  private Halt newHalt(HaltCause.Kind kind, @Nullable Node node, String rule) {
    return new Halt(new HaltCause(++halts, kind, node, rule, options.steadyClock().nanos()));
  }

  void threw(Node node) {
    throwers.add(node);
  }

  /** Halts the nodes that threw in this tick and whose parent caught the exception. */
  void haltThrowers() {
    while (!throwers.isEmpty()) {
      Node outermost = throwers.remove(throwers.size() - 1);
      if (outermost.isRunning()) {
        halt(outermost, outermost, "threw an exception");
      }
    }
  }

  void joinHaltWait(CompletionStage<?> stopped) {
    stopping.add(Objects.requireNonNull(stopped));
  }

  void afterTick(Node node, Runnable work) {
    tasks.add(new Task(node, work));
  }

  /** The halt wait, of at most the halt budget. An interrupt does not shorten it, and stays set. */
  void awaitStops() {
    if (stopping.isEmpty()) {
      return;
    }
    var allStopped = new CompletableFuture<Boolean>();
    var left = new AtomicInteger(stopping.size());
    for (CompletionStage<?> stage : stopping) {
      var unused =
          stage.whenComplete(
              (value, error) -> {
                if (left.decrementAndGet() == 0) {
                  allStopped.complete(true);
                }
              });
    }
    stopping.clear();
    SteadyClock clock = options.steadyClock();
    long deadline = clock.nanos() + options.haltBudget().toNanos();
    announce(TreeObserver::onHaltWaitBegin);
    boolean interrupted = Thread.interrupted();
    while (!clock.await(allStopped, deadline) && Thread.interrupted()) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    announce(TreeObserver::onHaltWaitEnd);
  }

  void runAfterTickTasks() {
    for (Task task = tasks.poll(); task != null; task = tasks.poll()) {
      runHook(task.node(), "afterTick", task.work());
    }
  }

  /**
   * Closes the nodes, and then what they shared. Allocates little, since memory may have run out.
   */
  void close(List<Node> nodes) {
    for (int i = 0; i < nodes.size(); i++) {
      nodes.get(i).closeNow();
    }
    for (Object shared : treeLocals.values()) {
      try {
        if (shared instanceof AutoCloseable resource) {
          resource.close();
        }
      } catch (Exception e) {
        LOG.error("closing {} failed", shared, e);
      }
    }
  }

  void announceTransition(Node node, Status from, Status to) {
    observers.transition(node, from, to);
  }

  void announceHalt(Node node) {
    Halt halt = Objects.requireNonNull(current);
    int order = halt.reached++;
    if (observed) {
      announce(observer -> observer.onHalt(node, halt.cause, order));
    }
  }

  void announcePause(Node node) {
    HaltCause cause = Objects.requireNonNull(current).cause;
    announce(observer -> observer.onPause(node, cause));
  }

  /** What a hook throws is reported, and stops nothing. */
  void runHook(Node node, String hook, Runnable work) {
    int outer = busy;
    busy = node.config.uid();
    try {
      work.run();
    } catch (Throwable error) {
      String where = node.config().position() + ": " + node.config().path();
      LOG.error("{}", Wording.oneLine(where + ": " + hook + " failed: " + Wording.causeOf(error)));
      LOG.debug("The hook threw", error);
      announce(observer -> observer.onHookError(node, hook, error));
    } finally {
      busy = outer;
    }
  }

  void announce(Consumer<TreeObserver> event) {
    observers.announce(event);
  }
}
