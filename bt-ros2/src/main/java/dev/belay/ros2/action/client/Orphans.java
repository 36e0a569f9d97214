package dev.belay.ros2.action.client;

import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.Guard.Orphan;
import dev.belay.ros2.action.LeftoverStore;
import dev.belay.ros2.action.Sender;
import dev.belay.ros2.action.protocol.Adoption;
import dev.belay.ros2.action.protocol.StatusBoard;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Cancels goals that another process sent, knowing only their ids. It needs no action's type, so
 * status is its only proof of an end. Thread-safe.
 */
public final class Orphans {
  /** The sender of the goals that {@link #takeOverLeftovers} finds. */
  public static final Sender EARLIER_RUN = () -> "an earlier run";

  private static final Logger LOG = LoggerFactory.getLogger(Orphans.class);

  private final ActionClients.Setup setup;
  private final Ledger ledger;
  private final InnerWatch innerGoals;
  private final Map<String, ActionChannel> channels = new ConcurrentHashMap<>();
  private final Map<GoalId, Orphan> dormant = new ConcurrentHashMap<>();
  private volatile Consumer<String> changed = action -> {};

  Orphans(ActionClients.Setup setup, Ledger ledger, InnerWatch innerGoals) {
    this.setup = setup;
    this.ledger = ledger;
    this.innerGoals = innerGoals;
  }

  /** Finds an action's servers ahead of need, so that a cancel need not wait for discovery. */
  public void prepare(String action) {
    channel(action);
  }

  /**
   * Prepares everything that is needed to stop a goal: its servers and its stop messages.
   *
   * @throws TransportException if the transport cannot carry its stop messages
   */
  public void prepare(Orphan goal) {
    channel(goal.action());
    innerGoals.prepare(goal.options().innerActions());
    goal.options().stopMessages().forEach(ledger.supervisor.stopMessages::prepare);
  }

  /** Whether a cancel would reach a server of this action now. */
  public boolean reaches(String action) {
    return channel(action).isReady();
  }

  /** Sets the listener for an action for which {@link #reaches} may have changed. */
  public void onChange(Consumer<String> listener) {
    changed = listener;
  }

  private ActionChannel channel(String action) {
    return channels.computeIfAbsent(
        action,
        name -> {
          var channel = new ActionChannel(name, null, setup, ledger, innerGoals);
          channel.onChange(
              () -> {
                wakeDormant(channel);
                changed.accept(name);
              });
          return channel;
        });
  }

  /** Cancels goals, and follows them and their inner goals to their end. */
  public List<GoalHandle<?, ?>> cancel(List<Orphan> goals, Function<Orphan, Adoption> how) {
    Map<ChannelHandle<?, ?>, Orphan> adopted = new LinkedHashMap<>();
    for (Orphan goal : goals) {
      adopted.put(channel(goal.action()).adopt(goal.id(), goal.options(), how.apply(goal)), goal);
    }
    // The status is read only from now on: decoding it while the sender ran would have slowed the
    // sender's halts.
    adopted.forEach(
        (handle, goal) -> {
          handle.channel.hearStatus();
          if (!goal.options().innerActions().isEmpty()) {
            innerGoals.listen(goal.options().innerActions());
            innerGoals.add(
                Family.ofOrphan(innerGoals, handle, goal.spared(), how.apply(goal).mayBeOld()));
          }
        });
    return List.copyOf(adopted.keySet());
  }

  private void cancelOld(Orphan goal, String cause, Duration unanswered) {
    cancel(
        List.of(goal),
        any -> new Adoption(cause, goal.options().discoveryTimeout(), unanswered, true));
  }

  /** Whether a goal that an earlier run left may still be running. */
  public boolean hasStoppingGoal() {
    return ledger.liveGoals().stream()
        .anyMatch(goal -> goal.followed.isAdopted() && goal.isStopping());
  }

  /** Stops following a goal that {@link #cancel} returned. */
  public void forget(GoalHandle<?, ?> goal) {
    ChannelHandle<?, ?> handle = (ChannelHandle<?, ?>) goal;
    innerGoals.forget(handle);
    handle.channel.forget(handle);
  }

  /** Cancels the goals in the store, and watches for the dormant ones. */
  public void takeOverLeftovers() {

    for (LeftoverStore.Leftover leftover : setup.leftovers().takeOver()) {
      Orphan goal = leftover.goal();
      if (leftover.dormant()) {
        watchFor(goal);
      } else {
        LOG.warn(
            "an earlier run left goal {} on {}, so it is cancelled first",
            goal.id(),
            goal.action());
        Duration left = goal.options().serverTimeout().minus(leftover.age());
        cancelOld(
            ofEarlierRun(goal), "its sender is gone", left.isNegative() ? Duration.ZERO : left);
      }
    }
  }

  /** Cancels a goal that was taken to have ended, if its server ever lists it as running. */
  public void watchFor(Orphan goal) {
    dormant.put(goal.id(), ofEarlierRun(goal));
    channel(goal.action()).hearStatus();
  }

  private static Orphan ofEarlierRun(Orphan goal) {
    return new Orphan(
        goal.action(),
        goal.id(),
        goal.options().withSender(EARLIER_RUN),
        goal.lease(),
        goal.spared());
  }

  private void wakeDormant(ActionChannel channel) {
    for (StatusBoard.Listed listed : channel.listedGoals()) {
      Orphan goal = dormant.remove(listed.id());
      if (goal != null) {
        setup.leftovers().keep(goal);
        cancelOld(goal, "it turned up after it was thought to have ended", Duration.ZERO);
      }
    }
  }

  List<ActionChannel> channels() {
    return List.copyOf(channels.values());
  }
}
