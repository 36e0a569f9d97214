package dev.belay.transport.rcl;

import dev.belay.ros2.internal.ActionProtocol;
import dev.belay.ros2.transport.Announcement;
import dev.belay.ros2.transport.Announcement.Role;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.RosGraph;
import java.util.ArrayList;
import java.util.List;

/**
 * The graph as rcl shows it. rcl does not list a service's endpoints, so on DDS they are looked up
 * under the names of its two topics. On another middleware only the endpoints of topics are seen.
 */
record RclGraph(Directory directory, Middleware rmw, NodeName self, String namePrefix)
    implements RosGraph {
  /** The writers or readers of a topic, or of a service's requests or replies. */
  List<Directory.End> ends(String name, Role role, boolean writers) {
    if (role == Role.PUBLISHER || role == Role.SUBSCRIPTION) {
      return directory.ends(name, false, writers);
    }
    String topic =
        (role == Role.CLIENT) == writers ? "rq" + name + "Request" : "rr" + name + "Reply";
    return rmw.isKnownDds() ? directory.ends(topic, true, writers) : List.of();
  }

  Announcement announce(Directory.End end, Role role, String name) {
    String plain = name.startsWith(namePrefix) ? name.substring(namePrefix.length()) : name;
    return new Announcement(Peer.ANONYMOUS, role, plain, end.type(), end.typeHash());
  }

  @Override
  public List<Announcement> announcements() {
    List<Announcement> all = new ArrayList<>();
    for (String topic : directory.names(false)) {
      collect(topic, Role.PUBLISHER, true, all);
      collect(topic, Role.SUBSCRIPTION, false, all);
    }
    for (String service : directory.names(true)) {
      for (Role role : List.of(Role.SERVER, Role.CLIENT)) {
        collect(service, role, true, all);
        collect(service, role, false, all);
      }
    }
    return List.copyOf(all);
  }

  private void collect(String name, Role role, boolean writers, List<Announcement> all) {
    if (name.startsWith(namePrefix + "/")) {
      ends(name, role, writers).stream()
          .filter(end -> !end.node().equals(self.toString()))
          .forEach(end -> all.add(announce(end, role, name)));
    }
  }

  @Override
  public Host hostOf(Peer server, String service) {
    List<Directory.End> ends = ends(namePrefix + service, Role.SERVER, false);
    if (!rmw.isKnownDds()) {
      if (!service.endsWith(ActionProtocol.SEND_GOAL)) {
        return new Host.Plain();
      }
      ends =
          ends(
              namePrefix + service.replace(ActionProtocol.SEND_GOAL, ActionProtocol.STATUS),
              Role.PUBLISHER,
              true);
    }
    String node = ends.stream().map(Directory.End::node).findFirst().orElse("");
    List<String> services = directory.names(true);
    if (node.isEmpty()) {
      return services.stream().anyMatch(name -> name.endsWith("/get_state"))
          ? new Host.Unknown()
          : new Host.Plain();
    }
    return services.contains(namePrefix + node + "/get_state")
        ? new Host.Lifecycle(node)
        : new Host.Plain();
  }

  /** rcl does not tell a peer's address. */
  @Override
  public boolean mayBeOnAnotherHost(String service) {
    return true;
  }
}
