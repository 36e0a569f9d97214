package dev.belay.ros2.supervision;

import static dev.belay.ros2.action.protocol.Nanos.MILLI;
import static dev.belay.ros2.action.protocol.Nanos.NEVER;
import static dev.belay.ros2.action.protocol.Nanos.SECOND;
import static java.util.Objects.requireNonNull;

import dev.belay.msg.Interfaces;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.Guard.Orphan;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.ros2.action.LeftoverStore;
import dev.belay.ros2.action.Stage;
import dev.belay.ros2.action.client.ActionClients;
import dev.belay.ros2.action.client.Orphans;
import dev.belay.ros2.action.protocol.Adoption;
import dev.belay.ros2.time.Scheduler;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds other processes' goals, each under a lease, and cancels those whose lease expires. Both the
 * guardian and the robot guard use it. Thread-safe.
 */
public final class Custody {
  /**
   * The sender must be the first to notice that a lease has expired, since only the sender can tell
   * its tree.
   */
  private static final long MARGIN = 100 * MILLI;

  /** A process that has only just begun to look for a server may need this long to find it. */
  private static final Duration SEARCH = Duration.ofSeconds(10);

  /** More than DDS takes to give up a server that is frozen. */
  private static final long LONGEST_STALL = 30 * SECOND;

  /** What is known of a goal. The names are those of the guard's protocol. */
  public enum State {
    UNKNOWN,
    /** Its server has not been found, so it could not be cancelled. */
    SEARCHING,
    HELD,
    LAPSED
  }

  private static final class Entry {
    final Orphan goal;
    long deadline;
    boolean serverFound;

    /** Whether it is from the store, and its sender has sent nothing since. */
    boolean mayBeOld;

    /** Null until its lease has expired. */
    @Nullable GoalHandle<?, ?> stopping;

    Entry(Orphan goal) {
      this.goal = goal;
    }
  }

  private final Scheduler scheduler;
  private final LeftoverStore store;
  private final Consumer<String> report;
  private final ActionClients clients;
  private final Orphans orphans;
  private final Set<GoalId> ids = ConcurrentHashMap.newKeySet();

  // Guarded by this, which is taken before a channel's lock.
  private final Map<GoalId, Entry> entries = new LinkedHashMap<>();
  private Scheduler.@Nullable Timer timer;
  private long timerAt = NEVER;

  /**
   * Starts with no goal.
   *
   * @param report is told, on the callbacks' thread, what became of each goal whose lease expired
   */
  public Custody(
      Transport transport,
      Interfaces interfaces,
      Scheduler scheduler,
      LeftoverStore store,
      Consumer<String> report) {
    this.scheduler = scheduler;
    this.store = store;
    this.report = report;
    this.clients =
        new ActionClients(
            ActionClients.Setup.forCancelling(
                transport, interfaces, scheduler, store, ids::contains));
    this.orphans = clients.orphans();
  }

  /** For finding servers ahead of need. */
  public Orphans orphans() {
    return orphans;
  }

  /**
   * Takes a goal, unless it is held already.
   *
   * @throws TransportException if the goal could not be stopped from here
   */
  public synchronized void hold(Orphan goal) {
    if (!entries.containsKey(goal.id())) {
      orphans.prepare(goal);
      store.keep(goal);
      entries.put(goal.id(), new Entry(goal));
      ids.add(goal.id());
    }
    renew(goal.id());
  }

  /**
   * As {@link #hold}, for a goal of the store. Its sender has one more lease in which to find it
   * here.
   */
  public synchronized void resume(Orphan goal) {
    hold(goal);
    requireNonNull(entries.get(goal.id())).mayBeOld = true;
  }

  /** Does nothing to a lease that has expired. */
  public synchronized void renew(GoalId id) {
    Entry entry = entries.get(id);
    if (entry != null && entry.stopping == null) {
      entry.deadline = scheduler.nanos() + entry.goal.lease().toNanos() + MARGIN;
      entry.mayBeOld = false;
      wakeBy(entry.deadline);
    }
  }

  /** Its sender knows that the goal has ended. */
  public synchronized void release(GoalId id) {
    Entry entry = entries.remove(id);
    if (entry != null) {
      if (entry.stopping != null) {
        orphans.forget(entry.stopping);
      }
      ids.remove(id);
      store.drop(id);
    }
  }

  /** A goal that is held stays so, even if its server goes away. */
  public synchronized State stateOf(GoalId id) {
    Entry entry = entries.get(id);
    if (entry == null || entry.stopping != null) {
      return entry == null ? State.UNKNOWN : State.LAPSED;
    }
    entry.serverFound = entry.serverFound || orphans.reaches(entry.goal.action());
    return entry.serverFound ? State.HELD : State.SEARCHING;
  }

  /** The goals whose lease expired, and that have since ended or are in doubt, oldest first. */
  public synchronized List<GoalId> settled() {
    return entries.values().stream()
        .filter(entry -> entry.stopping != null && entry.stopping.stage() != Stage.STOPPING)
        .map(entry -> entry.goal.id())
        .toList();
  }

  private void wakeBy(long time) {
    if (time < timerAt) {
      if (timer != null) {
        timer.cancel();
      }
      timer = scheduler.at(time, () -> expire(time));
      timerAt = time;
    }
  }

  private synchronized void expire(long dueAt) {
    long now = scheduler.nanos();
    timerAt = NEVER;
    if (now - dueAt > 5 * MARGIN) {
      // This process was paused, and may have renewals that it has not read yet.
      wakeBy(now + MARGIN);
      return;
    }
    List<GoalId> due = new ArrayList<>();
    for (Entry entry : entries.values()) {
      if (entry.stopping == null && entry.deadline <= now) {
        due.add(entry.goal.id());
      } else if (entry.stopping == null) {
        wakeBy(entry.deadline);
      }
    }
    cancel(due, "was not renewed by its sender");
  }

  /**
   * Cancels goals now.
   *
   * @param why what has happened to each, such as "lost its sender"
   */
  public synchronized void cancel(Collection<GoalId> goals, String why) {
    List<Entry> due =
        goals.stream()
            .flatMap(id -> Stream.ofNullable(entries.get(id)))
            .filter(entry -> entry.stopping == null)
            .toList();
    Iterator<GoalHandle<?, ?>> handles =
        orphans
            .cancel(
                due.stream().map(entry -> entry.goal).toList(),
                goal ->
                    new Adoption(
                        "it " + why,
                        SEARCH,
                        goal.options().serverTimeout(),
                        requireNonNull(entries.get(goal.id())).mayBeOld))
            .iterator();
    for (Entry entry : due) {
      GoalHandle<?, ?> handle = handles.next();
      entry.stopping = handle;
      var unused = handle.firstHaltOutcome().thenAccept(outcome -> tell(handle, why, outcome));
    }
  }

  private void tell(GoalHandle<?, ?> goal, String why, HaltOutcome outcome) {
    String verdict = outcome.isInDoubt() ? "may still be running" : "has ended";
    scheduler.dispatch(
        () ->
            report.accept(
                "goal %s on %s %s, and %s".formatted(goal.id(), goal.action(), why, verdict)));
  }

  /**
   * Waits while a server that is on the graph has not confirmed a stop. A stalled server gets a
   * cancel only while the process that sent the cancel is still running.
   */
  public void outwaitStalledServers() {
    clients.awaitStops(goal -> true);
    long deadline = scheduler.nanos() + LONGEST_STALL;
    while (scheduler.nanos() < deadline
        && clients.liveGoals().stream()
            .anyMatch(goal -> goal.haltOutcome().equals(Optional.of(HaltOutcome.UNCONFIRMED)))) {
      scheduler.await(new CompletableFuture<>(), scheduler.nanos() + MARGIN);
    }
  }

  /** Waits for the goals that are being cancelled, and closes. It leaves the others running. */
  public void shutDown() {
    letGo();
    clients.shutDown();
  }

  /** Closes at once. */
  public void close() {
    letGo();
    clients.close();
  }

  private synchronized void letGo() {
    entries.clear();
    if (timer != null) {
      timer.cancel();
    }
  }
}
