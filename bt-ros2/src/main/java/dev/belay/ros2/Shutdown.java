package dev.belay.ros2;

import static dev.belay.ros2.action.protocol.Nanos.MILLI;
import static dev.belay.ros2.action.protocol.Nanos.SECOND;
import static java.util.Objects.requireNonNull;

import dev.belay.core.Tree;
import dev.belay.core.time.SteadyClock;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.client.ActionClients;
import dev.belay.ros2.internal.Daemons;
import dev.belay.ros2.internal.ThreadScheduler;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Shuts a context down: its trees, then its goals, then what it owns. Any thread may start it. */
final class Shutdown {
  private static final Logger LOG = LoggerFactory.getLogger(RosContext.class);

  /** A normal tick ends within this time, however small the halt budget is. */
  private static final long LEAST_PATIENCE = 50 * MILLI;

  /** How much longer a late tick is waited for, since its nodes may have stop goals to send. */
  private static final long LAST_CHANCE = SECOND;

  /** If a tick of a cleanup takes longer, the lease has expired and its goals are cancelled. */
  private static final long STUCK = 2 * SECOND;

  private final ActionClients clients;
  private final @Nullable ThreadScheduler threads;
  private final Runnable last;
  private final Map<Tree, TreeWatch> trees = new WeakHashMap<>();
  private final Deque<AutoCloseable> owned = new ConcurrentLinkedDeque<>();
  private final AtomicReference<@Nullable Thread> closer = new AtomicReference<>();
  private final CompletableFuture<List<GoalHandle<?, ?>>> stopped = new CompletableFuture<>();
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();

  /**
   * Has nothing to close yet.
   *
   * @param threads null if the context runs on another kind of scheduler
   * @param last closes the transport
   */
  Shutdown(ActionClients clients, @Nullable ThreadScheduler threads, Runnable last) {
    this.clients = clients;
    this.threads = threads;
    this.last = last;
  }

  void add(Tree tree, Supplier<TreeWatch> watch) {
    synchronized (trees) {
      if (!trees.containsKey(tree)) {
        TreeWatch added = watch.get();
        trees.put(tree, added);
        tree.addObserver(added);
      }
    }
  }

  void haltCleanups() {
    trees().forEach(Tree::haltCleanups);
  }

  void own(AutoCloseable resource) {
    owned.addFirst(resource);
  }

  private List<Tree> trees() {
    synchronized (trees) {
      return List.copyOf(trees.keySet());
    }
  }

  boolean hasBegun() {
    return closer.get() != null;
  }

  /** See {@link RosContext#shutDown}. */
  List<GoalHandle<?, ?>> run() {
    // The shutdown waits for Belay's own threads and for the ticks, so it cannot run on them.
    boolean isNeeded =
        Daemons.isCurrent() || (threads != null && trees().stream().anyMatch(Tree::isCallerInside));
    Thread worker = isNeeded ? new Thread(this::close, "belay-exit") : Thread.currentThread();
    if (closer.compareAndSet(null, worker)) {
      if (isNeeded) {
        worker.setDaemon(false);
        worker.start();
      } else {
        close();
      }
    }
    if (!isNeeded && !Thread.currentThread().equals(closer.get())) {
      closed.join();
    } else if (threads != null && threads.isCallerACallback()) {
      stopped.join();
    }
    return stopped.isDone() ? stopped.join() : clients.liveGoals();
  }

  private void close() {
    try {
      closeTrees();
      stopped.complete(clients.shutDown());
      drainCallbacks();
      for (AutoCloseable resource : owned) {
        try {
          resource.close();
        } catch (Exception e) {
          LOG.error("closing {} failed", resource, e);
        }
      }
      drainCallbacks();
      last.run();
    } finally {
      stopped.complete(clients.liveGoals());
      closed.complete(true);
    }
  }

  private void closeTrees() {
    List<Tree> open =
        trees().stream().filter(tree -> !tree.isClosed() || tree.isCleaningUp()).toList();
    boolean allClosed = true;
    if (threads != null) {
      allClosed = closeTogether(open, threads);
    } else {
      // The scheduler may be a virtual clock, which is for one thread.
      List<Tree> ticking = open.stream().filter(tree -> !tree.tryClose(Duration.ZERO)).toList();
      for (Tree tree : ticking) {
        allClosed &= tree.tryClose(Duration.ofNanos(patienceWith(tree)));
      }
    }
    if (!allClosed) {
      LOG.warn("a tick did not end in time, so its goals are cancelled without it");
    }
  }

  /**
   * Closes each tree on a thread of its own, so that one tree's cancels do not queue behind
   * another's wait.
   */
  private boolean closeTogether(List<Tree> open, SteadyClock clock) {
    long patience = open.stream().mapToLong(Shutdown::patienceWith).max().orElse(0);
    CompletableFuture<?> all =
        CompletableFuture.allOf(
            open.stream()
                .map(
                    tree ->
                        CompletableFuture.runAsync(
                            tree::close, work -> Daemons.start("close", work)))
                .toArray(CompletableFuture<?>[]::new));
    boolean interrupted = Thread.interrupted();
    if (!clock.await(all, clock.nanos() + patience)) {
      clients.stopAllBut(goal -> goal.stopGoal() || goal.sender().isCleanup());
      do {
        clock.await(all, clock.nanos() + patience + LAST_CHANCE);
        interrupted |= Thread.interrupted();
      } while (!all.isDone() && open.stream().anyMatch(tree -> isCleaningUp(tree, clock)));
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return all.isDone();
  }

  /** A cleanup has its own timeout, which needs the ticks to go on. */
  private boolean isCleaningUp(Tree tree, SteadyClock clock) {
    long silence;
    synchronized (trees) {
      silence = clock.nanos() - requireNonNull(trees.get(tree)).aliveAt();
    }
    return tree.isCleaningUp()
        && silence < tree.options().tickPeriod().toNanos() + patienceWith(tree) + STUCK;
  }

  private static long patienceWith(Tree tree) {
    return Math.max(LEAST_PATIENCE, tree.options().haltBudget().toNanos());
  }

  private void drainCallbacks() {
    if (threads != null) {
      threads.drain();
    }
  }
}
