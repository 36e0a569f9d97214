package dev.belay.ros2.transport;

import java.util.Optional;

/**
 * One end of a topic, or one half of a service's end, that another process has announced.
 *
 * @param name the topic or service, fully qualified
 * @param type of the messages that pass there, such as {@code std_srvs/srv/Trigger_Request}
 * @param typeHash absent before Iron
 */
public record Announcement(
    Peer peer, Role role, String name, String type, Optional<String> typeHash) {
  /** What the peer is to the topic or service. */
  public enum Role {
    PUBLISHER,
    SUBSCRIPTION,
    SERVER,
    CLIENT
  }
}
