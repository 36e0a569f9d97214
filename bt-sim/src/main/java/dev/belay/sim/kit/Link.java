package dev.belay.sim.kit;

import dev.belay.msg.Message;
import dev.belay.ros2.transport.Peer;
import java.time.Duration;
import java.util.Optional;

/** Decides what becomes of each message on an {@link InMemoryNetwork}. */
@FunctionalInterface
public interface Link {
  /** Whether a message is on a topic, or is a service's request or reply. */
  enum Kind {
    TOPIC,
    REQUEST,
    REPLY
  }

  /** A message on its way. */
  record Packet(Peer from, Peer to, String name, Kind kind, Message message) {}

  /**
   * How long the message takes, or empty to lose it. It never overtakes an earlier one between the
   * same two endpoints. With zero, it arrives inside the call that sends it.
   */
  Optional<Duration> delay(Packet packet);

  /** Delivers every message after the same time. */
  static Link withLatency(Duration latency) {
    Optional<Duration> delay = Optional.of(latency);
    return packet -> delay;
  }
}
