package dev.belay.rcljava.transport;

import static dev.belay.ros2.internal.ActionProtocol.SEND_GOAL;
import static dev.belay.ros2.internal.ActionProtocol.STATUS;

import dev.belay.ros2.transport.Announcement;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.RosGraph;
import java.util.List;
import java.util.Optional;

/**
 * The graph as far as every revision of rcljava shows it: its publishers, with no hashes. So it
 * finds the node of an action's server, by its status topic, and not that of a plain service.
 */
record RclGraph(RclNode node, NodeName self, String namePrefix, Spinner spinner)
    implements RosGraph {

  /** Every lifecycle node publishes this. */
  private static final String TRANSITIONS = "/transition_event";

  @Override
  public List<Announcement> announcements() {
    return spinner
        .whileOpen(
            () ->
                node.topics().stream().flatMap(topic -> node.publications(topic).stream()).toList())
        .orElse(List.of())
        .stream()
        .filter(
            found ->
                found.topic().startsWith(namePrefix + "/") && !found.node().equals(self.toString()))
        .map(
            found ->
                new Announcement(
                    Peer.ANONYMOUS,
                    Announcement.Role.PUBLISHER,
                    found.topic().substring(namePrefix.length()),
                    found.type(),
                    Optional.empty()))
        .toList();
  }

  @Override
  public Host hostOf(Peer server, String service) {
    if (!service.endsWith(SEND_GOAL)) {
      return new Host.Plain();
    }
    String status = namePrefix + service.replace(SEND_GOAL, STATUS);
    return spinner.whileOpen(() -> publisherOf(status)).orElseGet(Host.Plain::new);
  }

  private Host publisherOf(String topic) {
    String name =
        node.publications(topic).stream().map(RclNode.Publication::node).findFirst().orElse("");
    if (name.isEmpty()) {
      return node.topics().stream().anyMatch(other -> other.endsWith(TRANSITIONS))
          ? new Host.Unknown()
          : new Host.Plain();
    }
    return node.publications(namePrefix + name + TRANSITIONS).isEmpty()
        ? new Host.Plain()
        : new Host.Lifecycle(name);
  }
}
