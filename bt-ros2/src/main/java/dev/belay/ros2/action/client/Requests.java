package dev.belay.ros2.action.client;

import dev.belay.msg.Message;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.protocol.CancelReply;
import dev.belay.ros2.action.protocol.GoalTracker;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.ServiceClient.Call;
import dev.belay.ros2.transport.TransportException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends one channel's requests, and turns their replies into events. Use it under the channel's
 * lock.
 */
final class Requests {
  private static final Logger LOG = LoggerFactory.getLogger(Requests.class);

  /** Only the last few of a series are listened for, so that retries do not pile up. */
  private static final int KEPT = 8;

  /** The calls of one goal, by service, and its cancel, which is made ready before a halt. */
  private record Calls(
      Message cancel, Deque<Call> goal, Deque<Call> cancels, Deque<Call> results) {}

  private final ActionChannel channel;
  private final ActionWire wire;
  private final GoalTracker tracker;
  private final Map<GoalId, Calls> calls = new HashMap<>();
  private final Deque<Call> probes = new ArrayDeque<>();

  Requests(ActionChannel channel, ActionWire wire, GoalTracker tracker) {
    this.channel = channel;
    this.wire = wire;
    this.tracker = tracker;
  }

  /** Throws {@link TransportException} if nothing was sent. */
  void sendGoal(GoalId id, Message goal) {
    callsOf(id)
        .goal()
        .add(
            wire.sendGoal(
                id,
                goal,
                (server, accepted) ->
                    channel.onEvent(now -> tracker.goalReply(server, id, accepted, now))));
  }

  /** Returns whether it was sent. */
  boolean sendCancel(GoalId id) {
    long askedAt = channel.nanos();
    BiConsumer<Peer, CancelReply> listener =
        (server, reply) ->
            channel.onEvent(now -> tracker.cancelReply(server, id, reply, askedAt, now));
    Calls of = callsOf(id);
    return attempt(of.cancels(), () -> wire.cancel(id, of.cancel(), listener));
  }

  void askResult(GoalId id) {
    long askedAt = channel.nanos();
    ActionWire.ResultListener listener =
        (server, state, result) ->
            channel.onEvent(now -> tracker.resultReply(server, id, state, result, askedAt, now));
    if (wire.canAskForResults()) {
      attempt(callsOf(id).results(), () -> wire.askResult(id, listener));
    }
  }

  void probe(GoalId unknown) {
    long askedAt = channel.nanos();
    Consumer<Peer> listener =
        server -> channel.onEvent(now -> tracker.probeReply(server, askedAt, now));
    attempt(probes, () -> wire.probe(unknown, listener));
  }

  /** A request that cannot be sent is like one that was lost: the tracker repeats it. */
  private boolean attempt(Deque<Call> series, Supplier<Call> send) {
    try {
      series.add(send.get());
      if (series.size() > KEPT) {
        series.remove().forget();
      }
      return true;
    } catch (TransportException e) {
      LOG.debug("a request to {} was not sent: {}", channel.name(), e.getMessage());
    } catch (RuntimeException e) {
      LOG.error("a request to {} failed", channel.name(), e);
    }
    return false;
  }

  private Calls callsOf(GoalId id) {
    return calls.computeIfAbsent(
        id,
        key ->
            new Calls(
                wire.cancelRequest(id),
                new ArrayDeque<>(1),
                new ArrayDeque<>(2),
                new ArrayDeque<>(2)));
  }

  void forget(GoalId id) {
    Calls of = calls.remove(id);
    if (of != null) {
      Stream.of(of.goal(), of.cancels(), of.results()).flatMap(Deque::stream).forEach(Call::forget);
    }
  }

  void forgetAll() {
    List.copyOf(calls.keySet()).forEach(this::forget);
    probes.forEach(Call::forget);
  }
}
