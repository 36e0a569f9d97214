package dev.belay.ros2.action.client;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.belay.msg.Interfaces;
import dev.belay.ros2.action.Guard.Orphan;
import dev.belay.ros2.action.InnerActions;
import dev.belay.ros2.action.SendOptions;
import dev.belay.ros2.action.protocol.Nanos;
import dev.belay.ros2.time.Scheduler;
import dev.belay.ros2.transport.Transport;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Cancels goals that a process which has died sent, knowing only their ids. It needs no action's
 * type, so status is its only proof of an end. For one thread.
 */
public final class OrphanCanceller {

  private static final long DISCOVERY_POLL = 5 * Nanos.MILLI;

  /** A process that has only just begun to look for a server may need this long to find it. */
  private static final long DISCOVERY_TIME = 10 * Nanos.SECOND;

  private final ActionClients.Setup setup;
  private final Ledger ledger;
  private final InnerWatch innerGoals;
  private final Map<String, ActionChannel> channels = new HashMap<>();
  private long discoveredBy = Nanos.LONG_AGO;

  /** Starts with no action. */
  public OrphanCanceller(Transport transport, Interfaces interfaces, Scheduler scheduler) {
    this.setup = ActionClients.Setup.forCancelling(transport, interfaces, scheduler);
    this.ledger = new Ledger(setup);
    this.innerGoals = new InnerWatch(setup, ledger);
  }

  /** Finds an action's servers ahead of need, so that a cancel need not wait for discovery. */
  public void prepare(String action) {
    channel(action);
  }

  /** The same for the actions that a goal's server sends goals to. */
  public void prepare(InnerActions actions) {
    innerGoals.prepare(actions);
  }

  private ActionChannel channel(String action) {
    return channels.computeIfAbsent(
        action,
        name -> {
          discoveredBy = setup.scheduler().nanos() + DISCOVERY_TIME;
          return new ActionChannel(name, null, setup, ledger, innerGoals);
        });
  }

  /**
   * Cancels the goals and waits for them to end, for the longest of their stop timeouts. Call it
   * once. The time that it takes to discover a server does not count.
   *
   * @return those whose end is not proved
   */
  public List<Orphan> cancel(Collection<Orphan> orphans) {
    Scheduler scheduler = setup.scheduler();
    long deadline = scheduler.nanos() + longestStop(orphans);
    Map<String, List<Orphan>> waiting =
        orphans.stream().collect(groupingBy(Orphan::action, LinkedHashMap::new, toList()));
    Map<Orphan, ChannelHandle<?, ?>> adopted = new HashMap<>();
    orphans.forEach(orphan -> ledger.remember(orphan.id()));
    while (true) {
      CompletableFuture<?> change = ledger.nextChange();
      List<String> found =
          waiting.keySet().stream().filter(action -> channel(action).isReady()).toList();
      for (String action : found) {
        List<Orphan> goals = requireNonNull(waiting.remove(action));
        goals.forEach(orphan -> adopted.put(orphan, adopt(orphan)));
        deadline = Math.max(deadline, scheduler.nanos() + longestStop(goals));
      }
      // Only now: decoding each status while the sender lived would take time from its halts.
      for (String action : found) {
        channel(action).hearStatus();
        orphans.stream()
            .filter(orphan -> orphan.action().equals(action) && !orphan.innerActions().isEmpty())
            .forEach(orphan -> followInnerGoals(orphan, requireNonNull(adopted.get(orphan))));
      }
      List<Orphan> left =
          orphans.stream().filter(o -> !adopted.containsKey(o) || adopted.get(o).isLive()).toList();
      long now = scheduler.nanos();
      boolean discovering = !waiting.isEmpty();
      long watchUntil = innerGoals.worthWatchingUntil();
      for (ChannelHandle<?, ?> goal : ledger.liveGoals()) {
        // An inner goal that turns up late begins a new stop.
        deadline = Math.max(deadline, goal.followed.dueToEnd());
      }
      boolean done = left.isEmpty() || (now >= deadline && !(discovering && now < discoveredBy));
      if (done && now >= watchUntil) {
        return left;
      }
      scheduler.await(change, done ? watchUntil : discovering ? now + DISCOVERY_POLL : deadline);
    }
  }

  private static long longestStop(Collection<Orphan> orphans) {
    return orphans.stream().mapToLong(orphan -> orphan.stopTimeout().toNanos()).max().orElse(0);
  }

  private ChannelHandle<?, ?> adopt(Orphan orphan) {
    ActionChannel channel = channel(orphan.action());
    SendOptions options =
        SendOptions.stoppingWithin(orphan.stopTimeout()).withInnerActions(orphan.innerActions());
    ChannelHandle<?, ?> goal = channel.adopt(orphan.id(), options);
    channel.stop(goal, "its sender has died");
    return goal;
  }

  private void followInnerGoals(Orphan orphan, ChannelHandle<?, ?> goal) {
    innerGoals.listen(orphan.innerActions());
    innerGoals.add(Family.ofOrphan(innerGoals, goal, orphan.spared()));
  }
}
