package dev.belay.transport.fastdds;

import dev.belay.msg.ArrayType;
import dev.belay.msg.Cdr;
import dev.belay.msg.Interfaces;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Qos;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/** Tells ROS 2's tools that a participant is a node, and which readers and writers are its own. */
final class GraphAnnouncer {
  private static final String TYPE = "rmw_dds_common/msg/ParticipantEntitiesInfo";

  /** Endpoints come in batches, and each announcement lists them all. */
  private static final Duration DELAY = Duration.ofMillis(20);

  private final Participant participant;
  private final NodeName node;
  private final MessageLayout layout;
  private final Participant.Entity writer;
  private final AtomicBoolean scheduled = new AtomicBoolean();

  private GraphAnnouncer(Participant participant, NodeName node, Interfaces interfaces) {
    this.participant = participant;
    this.node = node;
    this.layout = interfaces.message(TYPE);
    this.writer =
        participant.writer(
            new DdsTopic("ros_discovery_info", DdsTopic.typeOf(layout)),
            Qos.LATCHED,
            (reader, match) -> {});
  }

  static void start(Participant participant, NodeName node, Interfaces interfaces) {
    GraphAnnouncer announcer = new GraphAnnouncer(participant, node, interfaces);
    participant.onEntitiesChanged(announcer::announceSoon);
    announcer.writer.open("");
  }

  private void announceSoon() {
    if (!scheduled.getAndSet(true)) {
      participant.schedule(DELAY, this::announce);
    }
  }

  private void announce() {
    scheduled.set(false);
    List<Object> readers = new ArrayList<>();
    List<Object> writers = new ArrayList<>();
    for (Participant.Entity entity : participant.entities()) {
      if (entity != writer) {
        (entity.guid().isReader() ? readers : writers).add(gid(entity.guid()));
      }
    }
    Map<String, Object> info =
        Map.of(
            "node_namespace",
            node.namespace(),
            "node_name",
            node.name(),
            "reader_gid_seq",
            readers,
            "writer_gid_seq",
            writers);
    writer.write(
        Cdr.encode(
            layout.convert(
                Map.of("gid", gid(participant.guid()), "node_entities_info_seq", List.of(info)))));
  }

  /** Its length differs between distributions. */
  private Map<String, Object> gid(Guid guid) {
    return Map.of("data", guid.bytes(((ArrayType) layout.typeOf("gid.data")).maxLength()));
  }
}
