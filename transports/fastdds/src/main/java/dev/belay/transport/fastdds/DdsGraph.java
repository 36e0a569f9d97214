package dev.belay.transport.fastdds;

import static java.util.Objects.requireNonNull;

import dev.belay.msg.Cdr;
import dev.belay.msg.CdrException;
import dev.belay.msg.Message;
import dev.belay.ros2.transport.Announcement;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.RosGraph;
import dev.belay.ros2.transport.TransportException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The graph as discovery shows it, and as the nodes' own announcements group it. */
final class DdsGraph implements RosGraph {
  private static final Logger LOG = LoggerFactory.getLogger(DdsGraph.class);

  private static final String GET_STATE = "/get_state";
  private static final String GET_STATE_TYPE = "lifecycle_msgs/srv/GetState_Request";

  private final Participant participant;
  private final DdsTopic announcements;

  /** Each peer's last announcement. They are large and rarely needed, so they stay encoded. */
  private final Map<Peer, byte[]> latest = new ConcurrentHashMap<>();

  /** The key is a server's reader of requests. */
  private final Map<Guid, Host> hosts = new ConcurrentHashMap<>();

  private @Nullable Boolean listening;

  DdsGraph(Participant participant, DdsTopic announcements) {
    this.participant = participant;
    this.announcements = announcements;
  }

  @Override
  public List<Announcement> announcements() {
    Peer self = participant.guid().peer();
    return participant.directory().all().stream().filter(a -> !a.peer().equals(self)).toList();
  }

  @Override
  public Host hostOf(Peer server, String service) {
    Directory directory = participant.directory();
    Guid reader =
        directory.on(DdsTopic.ofRequests(service), true).keySet().stream()
            .filter(candidate -> candidate.peer().equals(server))
            // The newest reader, since the removal of an older one may not have been reported yet.
            .reduce((older, newer) -> newer)
            .orElse(null);
    Host host = reader == null ? new Host.Unknown() : hosts.get(reader);
    if (host == null) {
      host = findHost(requireNonNull(reader));
      if (!(host instanceof Host.Unknown)) {
        hosts.keySet().removeIf(known -> !directory.has(known));
        hosts.put(reader, host);
      }
    }
    return host;
  }

  @Override
  public boolean mayBeOnAnotherHost(String service) {
    Directory directory = participant.directory();
    for (Guid reader : directory.on(DdsTopic.ofRequests(service), true).keySet()) {
      Directory.Details details = directory.of(reader);
      if (details != null
          && !reader.sameParticipant(participant.guid())
          && !details.isOnThisHost()) {
        return true;
      }
    }
    return false;
  }

  private Host findHost(Guid reader) {
    Peer server = reader.peer();
    Set<String> lifecycleNodes = lifecycleNodesOf(server);
    if (lifecycleNodes.isEmpty() || !canRead(server)) {
      return new Host.Plain();
    }
    for (Message node : nodesOf(server)) {
      if (node.getMessages("reader_gid_seq").stream()
          .anyMatch(gid -> reader.equals(Guid.of(gid.getBytes("data"))))) {
        String name =
            (node.getString("node_namespace") + "/" + node.getString("node_name"))
                .replace("//", "/");
        return lifecycleNodes.contains(name) ? new Host.Lifecycle(name) : new Host.Plain();
      }
    }
    return new Host.Unknown();
  }

  /**
   * A lifecycle node makes its {@code get_state} service before its others, and a peer's readers
   * are discovered in order.
   */
  private Set<String> lifecycleNodesOf(Peer peer) {
    return participant.directory().all().stream()
        .filter(end -> end.type().equals(GET_STATE_TYPE) && end.role() == Announcement.Role.SERVER)
        .filter(end -> end.peer().equals(peer) && end.name().endsWith(GET_STATE))
        .map(end -> end.name().substring(0, end.name().lastIndexOf(GET_STATE)))
        .collect(Collectors.toSet());
  }

  private boolean canRead(Peer peer) {
    return participant.directory().on(announcements.name(), false).values().stream()
            .filter(writer -> writer.peer().equals(peer))
            .anyMatch(writer -> participant.types().fits(announcements.layout(), writer.typeHash()))
        && listen();
  }

  /**
   * Starts reading announcements. This is done only once a lifecycle node is seen, since a large
   * graph announces a great deal.
   */
  private synchronized boolean listen() {
    if (listening == null) {
      try {
        participant
            .reader(
                announcements,
                Qos.LATCHED,
                (writer, match) -> {
                  if (match == Participant.Match.ENDED) {
                    latest.remove(writer.peer());
                  }
                },
                sample -> latest.put(sample.writer().peer(), sample.payload()))
            .open("");
        listening = true;
      } catch (TransportException e) {
        LOG.warn("cannot tell which servers are of inactive lifecycle nodes: {}", e.getMessage());
        listening = false;
      }
    }
    return listening;
  }

  private List<Message> nodesOf(Peer peer) {
    byte[] announcement = latest.get(peer);
    try {
      return announcement == null
          ? List.of()
          : Cdr.decode(announcements.layout(), announcement).getMessages("node_entities_info_seq");
    } catch (CdrException e) {
      LOG.debug("a node's announcement cannot be read", e);
      return List.of();
    }
  }
}
