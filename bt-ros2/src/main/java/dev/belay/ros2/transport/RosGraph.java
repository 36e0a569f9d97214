package dev.belay.ros2.transport;

import java.util.List;

/** What a transport can see of the graph, beyond the peers of its own endpoints. */
public interface RosGraph {
  /** The view of a transport that sees nothing. */
  RosGraph UNSEEN =
      new RosGraph() {
        @Override
        public List<Announcement> announcements() {
          return List.of();
        }

        @Override
        public Host hostOf(Peer server, String service) {
          return new Host.Plain();
        }
      };

  /** The kind of node that offers a service. */
  sealed interface Host {
    /** No lifecycle node, as far as can be told. */
    record Plain() implements Host {}

    /** A lifecycle node, by its full name. */
    record Lifecycle(String node) implements Host {}

    /**
     * The peer has lifecycle nodes, and has not said yet whether one of them offers the service.
     */
    record Unknown() implements Host {}
  }

  /** The other processes' endpoints that are known now. */
  List<Announcement> announcements();

  /** The node behind one of a service's matched servers. */
  Host hostOf(Peer server, String service);

  /** Whether a network link may lie between this process and one of a service's servers. */
  default boolean mayBeOnAnotherHost(String service) {
    return false;
  }
}
