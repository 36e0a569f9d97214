package dev.belay.transport.fastdds;

import dev.belay.msg.ArrayType;
import dev.belay.msg.Cdr;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tells ROS 2's tools that a participant is a node, and which readers and writers are its own. It
 * sends nothing while a node of another distribution listens, since a node that reads the wrong
 * layout can run out of memory.
 */
final class GraphAnnouncer {
  private static final Logger LOG = LoggerFactory.getLogger(GraphAnnouncer.class);

  /** Endpoints come in batches, and each announcement lists them all. */
  private static final Duration DELAY = Duration.ofMillis(20);

  /**
   * Added for each entity, so that a long list is sent less often, and announcing takes a fixed
   * share of the time.
   */
  private static final Duration DELAY_FOR_EACH = Duration.ofNanos(200_000);

  private final Participant participant;
  private final NodeName node;
  private final MessageLayout layout;
  private final Entity writer;
  private final AtomicBoolean scheduled = new AtomicBoolean();

  private boolean warned;

  private GraphAnnouncer(Participant participant, NodeName node, DdsTopic topic) {
    this.participant = participant;
    this.node = node;
    this.layout = topic.layout();
    this.writer = participant.writer(topic, Qos.LATCHED, (reader, match) -> {});
  }

  static void start(Participant participant, NodeName node, DdsTopic topic) {
    GraphAnnouncer announcer = new GraphAnnouncer(participant, node, topic);
    participant.onEntitiesChanged(announcer::announceSoon);
    announcer.writer.onMismatchChanged(announcer::announceSoon);
    announcer.writer.open("");
  }

  private void announceSoon() {
    if (!scheduled.getAndSet(true)) {
      participant.schedule(
          DELAY.plus(DELAY_FOR_EACH.multipliedBy(participant.entityCount())), this::announce);
    }
  }

  private void announce() {
    scheduled.set(false);
    List<Object> readers = new ArrayList<>();
    List<Object> writers = new ArrayList<>();
    for (Entity entity : participant.entities()) {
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
    try {
      writer.write(
          Cdr.encode(
              layout.convert(
                  Map.of(
                      "gid", gid(participant.guid()), "node_entities_info_seq", List.of(info)))));
    } catch (TransportException e) {
      // No warning for a hidden node, which the tools do not show anyway.
      if (!warned && !node.name().startsWith("_") && writer.typeMismatch().isPresent()) {
        warned = true;
        LOG.warn("{} does not show itself to ROS 2's tools: {}", node, e.getMessage());
      }
    }
  }

  /** A gid's length differs between distributions. */
  private Map<String, Object> gid(Guid guid) {
    return Map.of("data", guid.bytes(((ArrayType) layout.typeOf("gid.data")).maxLength()));
  }
}
