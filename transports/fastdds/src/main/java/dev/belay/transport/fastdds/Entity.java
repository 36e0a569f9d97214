package dev.belay.transport.fastdds;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.ros2.transport.Announcement;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.TransportException;
import dev.belay.ros2.transport.TypeCheck;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A reader or a writer. It exists on the network between {@link #open} and {@link #close}. */
final class Entity {
  private static final Logger LOG = LoggerFactory.getLogger(Entity.class);

  private static final Duration LINGER_CHECK = Duration.ofMillis(20);

  /**
   * A peer that knows of this entity confirms within a few milliseconds, unless a packet is lost.
   */
  private static final Duration FIRST_ASKING = Duration.ofMillis(10);

  private static final Duration SLOWEST_ASKING = Duration.ofMillis(250);

  /**
   * Where no proof can be seen, a match counts after this time, which lets discovery repair one
   * loss.
   */
  private static final Duration BLIND_WAIT = Duration.ofSeconds(2);

  private final Participant participant;
  private final long id;
  private final boolean writer;
  private final DdsTopic topic;
  private final Qos qos;
  private final Participant.MatchListener matches;
  private final Consumer<Sample> samples;
  private final AtomicReference<@Nullable Runnable> onFaced = new AtomicReference<>();
  private int mostBytes = Integer.MAX_VALUE;
  private volatile Guid guid = Guid.UNKNOWN;
  private volatile Optional<String> reportedMismatch = Optional.empty();
  private volatile Runnable mismatchChanged = () -> {};

  Entity(
      Participant participant,
      boolean writer,
      DdsTopic topic,
      Qos qos,
      Participant.MatchListener matches,
      Consumer<Sample> samples) {
    this.participant = participant;
    this.id = participant.newId();
    this.writer = writer;
    this.topic = topic;
    this.qos = qos;
    this.matches = matches;
    this.samples = samples;
  }

  /** Unique within the participant. */
  long id() {
    return id;
  }

  String topicName() {
    return topic.name();
  }

  Guid guid() {
    return guid;
  }

  /** Call it before {@link #open}. */
  void limitSamplesTo(int bytes) {
    mostBytes = bytes;
  }

  void open(String userData) {
    TypeCheck types = participant.types();
    String hash = Directory.HASH_KEY + topic.layout().typeHash() + ";";
    // Every client gets every reply, so a client with another layout must not stop a server from
    // replying. That client's own requests are dropped.
    boolean takesAnyPeer = writer && topic.carriesReplies();
    participant.register(this);
    long[] halves = new long[2];
    try {
      Bridge.add(
          participant.handle(),
          id,
          writer,
          topic.name().getBytes(UTF_8),
          topic.type().getBytes(UTF_8),
          (userData + (types.announcesHashes() ? hash : "")).getBytes(UTF_8),
          qos.reliable(),
          qos.transientLocal(),
          qos.depth(),
          mostBytes,
          topic.carriesReplies(),
          (takesAnyPeer ? "" : hash).getBytes(UTF_8),
          types.fitsWithoutHash(topic.layout()),
          halves);
    } catch (IOException e) {
      participant.unregister(this);
      throw new TransportException(
          "cannot use the DDS topic "
              + topic.name()
              + " as "
              + topic.type()
              + ": "
              + e.getMessage(),
          e);
    }
    guid = new Guid(halves[0], halves[1]);
    participant.entitiesChanged();
  }

  void receive(Sample sample) {
    samples.accept(sample);
  }

  /** Handles a match event from the bridge. */
  void matchChanged(int kind, Guid remote) {
    switch (kind) {
      case Bridge.MATCHED -> {
        matches.changed(remote, Participant.Match.BEGAN);
        if (remote.vendor() == Convention.CYCLONE_DDS.vendor) {
          askToConfirm(remote, FIRST_ASKING);
        }
      }
      case Bridge.MATCHED_BLINDLY -> {
        matches.changed(remote, Participant.Match.BEGAN);
        participant.schedule(
            BLIND_WAIT, () -> matches.changed(remote, Participant.Match.CONFIRMED));
      }
      case Bridge.CONFIRMED -> matches.changed(remote, Participant.Match.CONFIRMED);
      case Bridge.UNMATCHED -> matches.changed(remote, Participant.Match.ENDED);
      default -> throw new IllegalStateException("the bridge gave an event of kind " + kind);
    }
  }

  private void askToConfirm(Guid remote, Duration pause) {
    participant.schedule(
        pause,
        () -> {
          try {
            if (Bridge.askToConfirm(participant.handle(), id, remote.high(), remote.low())) {
              askToConfirm(remote, Collections.min(List.of(pause.multipliedBy(2), SLOWEST_ASKING)));
            }
          } catch (IOException e) {
            LOG.warn("Cannot ask for a confirmation on {}: {}", topic.name(), e.getMessage());
          }
        });
  }

  /** See {@link Endpoint#typeMismatch}. */
  Optional<String> typeMismatch() {
    List<Announcement> others =
        List.copyOf(participant.directory().on(topic.name(), writer).values());
    // A reader of replies counts as a sender, since the request reaches the server even if the
    // client cannot read the reply.
    return participant.types().mismatch(topic.layout(), others, writer != topic.carriesReplies());
  }

  void onMismatchChanged(Runnable listener) {
    mismatchChanged = listener;
  }

  /** An endpoint of this DDS topic came or went. */
  void directoryChanged() {
    Optional<String> before = reportedMismatch;
    reportedMismatch = typeMismatch();
    if (!reportedMismatch.equals(before)) {
      mismatchChanged.run();
    }
    callIfFaced();
  }

  /** In place of {@link #open}: runs a task once, when a counterpart is on the graph. */
  void whenFaced(Runnable task) {
    onFaced.set(task);
    participant.register(this);
    callIfFaced();
  }

  private void callIfFaced() {
    if (onFaced.get() != null && !participant.directory().on(topic.name(), writer).isEmpty()) {
      Runnable task = onFaced.getAndSet(null);
      if (task != null) {
        participant.schedule(Duration.ZERO, task);
      }
    }
  }

  /** Sends to readers of any vendor, with no related identity. */
  void write(byte[] payload) {
    write(payload, Bridge.ANY_VENDOR, Guid.UNKNOWN, Bridge.NO_SEQUENCE);
  }

  /**
   * Sends, and returns the sample's sequence number.
   *
   * @throws TransportException if nothing was sent
   */
  long write(byte[] payload, int vendor, Guid related, long relatedSequence) {
    long result;
    try {
      result =
          Bridge.write(
              participant.handle(),
              id,
              payload,
              vendor,
              related.high(),
              related.low(),
              relatedSequence);
    } catch (IOException e) {
      throw new TransportException("cannot write " + topic.name() + ": " + e.getMessage(), e);
    }
    if (result >= 0) {
      return result;
    }
    String reason =
        switch ((int) result) {
          case Bridge.CLOSED -> "it is closed";
          case Bridge.NO_READER -> "no server is matched";
          case Bridge.OTHER_VENDOR -> "a server on another middleware has appeared";
          case Bridge.UNLABELLED -> typeMismatch().orElse("a peer in another layout has appeared");
          default -> "Fast DDS refused the sample";
        };
    throw new TransportException("cannot write " + topic.name() + ": " + reason);
  }

  void close() {
    if (participant.unregister(this)) {
      removeOnceAcknowledged(Participant.LINGER.dividedBy(LINGER_CHECK));
      participant.entitiesChanged();
    }
  }

  // The news that a writer has gone can overtake its last sample, which is then discarded.
  private void removeOnceAcknowledged(long checksLeft) {
    try {
      if (checksLeft > 0 && !Bridge.acknowledged(participant.handle(), id)) {
        participant.schedule(LINGER_CHECK, () -> removeOnceAcknowledged(checksLeft - 1));
        return;
      }
      Bridge.remove(participant.handle(), id);
    } catch (IOException e) {
      LOG.warn("Cannot withdraw {}: {}", topic.name(), e.getMessage());
    }
  }
}
