package dev.belay.transport.fastdds;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.ros2.internal.Daemons;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.TransportException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A native participant, with the thread that hands its events to its readers' and writers' owners.
 */
final class Participant {
  private static final Logger LOG = LoggerFactory.getLogger(Participant.class);

  /** How long a closed writer goes on repairing what its readers have missed. */
  private static final Duration LINGER = Duration.ofMillis(500);

  private static final Duration LINGER_CHECK = Duration.ofMillis(20);

  /** Hears of the remote endpoints that a reader or writer is matched with. */
  @FunctionalInterface
  interface MatchListener {
    void changed(Guid remote, Match match);
  }

  enum Match {
    BEGAN,
    /** Another vendor's endpoint has shown that it knows of ours too. Not every one does. */
    CONFIRMED,
    ENDED
  }

  private final long handle;
  private final Guid guid;
  private final AtomicLong lastId = new AtomicLong();
  private final Map<Long, Entity> entities = new ConcurrentHashMap<>();
  private final AtomicBoolean closed = new AtomicBoolean();
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(1, Daemons.named("dds-timer"));
  private volatile Runnable entitiesChanged = () -> {};

  private Participant(long handle, Guid guid) {
    this.handle = handle;
    this.guid = guid;
  }

  static Participant open(ParticipantSettings settings) {
    NativeLibrary.load();
    long[] guid = new long[2];
    Participant participant;
    try {
      participant =
          new Participant(Bridge.open(settings.encode(), guid), new Guid(guid[0], guid[1]));
    } catch (IOException e) {
      throw new TransportException(String.valueOf(e.getMessage()), e);
    }
    Daemons.start("dds", participant::dispatch);
    return participant;
  }

  Guid guid() {
    return guid;
  }

  boolean isClosed() {
    return closed.get();
  }

  Entity reader(DdsTopic topic, Qos qos, MatchListener matches, Consumer<Sample> samples) {
    return new Entity(false, topic, qos, matches, samples);
  }

  Entity writer(DdsTopic topic, Qos qos, MatchListener matches) {
    return new Entity(true, topic, qos, matches, sample -> {});
  }

  /** The readers and writers that are open. */
  List<Entity> entities() {
    return entities.values().stream().filter(entity -> !entity.guid.equals(Guid.UNKNOWN)).toList();
  }

  void onEntitiesChanged(Runnable listener) {
    entitiesChanged = listener;
  }

  /** Runs a task on the timer's thread, unless the participant closes first. */
  @SuppressWarnings("FutureReturnValueIgnored") // A failure is logged.
  void schedule(Duration delay, Runnable task) {
    Runnable logged =
        () -> {
          try {
            task.run();
          } catch (Throwable e) {
            reportFailure(e);
          }
        };
    try {
      timer.schedule(logged, delay.toNanos(), TimeUnit.NANOSECONDS);
    } catch (RejectedExecutionException e) {
      LOG.trace("The transport closed before a task was scheduled");
    }
  }

  void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    timer.getQueue().clear();
    timer.shutdown();
    entities.clear();
    try {
      Bridge.close(handle, LINGER.toMillis());
    } catch (IOException e) {
      LOG.warn("Fast DDS did not close cleanly: {}", e.getMessage());
    }
  }

  private void dispatch() {
    long[] header = new long[9];
    while (true) {
      try {
        byte[] payload = Bridge.take(handle, header);
        if (payload == null) {
          return;
        }
        Entity entity = entities.get(header[1]);
        if (entity == null) {
          continue;
        }
        Guid remote = new Guid(header[2], header[3], (int) header[8]);
        switch ((int) header[0]) {
          case Bridge.MATCHED -> entity.matches.changed(remote, Match.BEGAN);
          case Bridge.CONFIRMED -> entity.matches.changed(remote, Match.CONFIRMED);
          case Bridge.UNMATCHED -> entity.matches.changed(remote, Match.ENDED);
          case Bridge.SAMPLE -> {
            Guid related = new Guid(header[5], header[6]);
            entity.samples.accept(new Sample(remote, header[4], related, header[7], payload));
          }
          default ->
              throw new IllegalStateException("the bridge gave an event of kind " + header[0]);
        }
      } catch (Throwable e) {
        // Even an Error: without this thread no cancel would ever be confirmed.
        reportFailure(e);
      }
    }
  }

  private void reportFailure(Throwable e) {
    if (!isClosed()) {
      LOG.error("A listener of the transport failed", e);
    }
  }

  /** A reader or a writer. It exists on the network between {@link #open} and {@link #close}. */
  final class Entity {
    private final long id = lastId.incrementAndGet();
    private final boolean writer;
    private final DdsTopic topic;
    private final Qos qos;
    private final MatchListener matches;
    private final Consumer<Sample> samples;
    private volatile Guid guid = Guid.UNKNOWN;

    private Entity(
        boolean writer, DdsTopic topic, Qos qos, MatchListener matches, Consumer<Sample> samples) {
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

    Guid guid() {
      return guid;
    }

    void open(String userData) {
      if (isClosed()) {
        throw new TransportException("the transport is closed");
      }
      entities.put(id, this);
      long[] halves = new long[2];
      try {
        Bridge.add(
            handle,
            id,
            writer,
            topic.name().getBytes(UTF_8),
            topic.type().getBytes(UTF_8),
            userData.getBytes(UTF_8),
            qos.reliable(),
            qos.transientLocal(),
            qos.depth(),
            topic.carriesReplies(),
            halves);
      } catch (IOException e) {
        entities.remove(id);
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
      entitiesChanged.run();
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
                handle, id, payload, vendor, related.high(), related.low(), relatedSequence);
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
            default -> "Fast DDS refused the sample";
          };
      throw new TransportException("cannot write " + topic.name() + ": " + reason);
    }

    void close() {
      if (entities.remove(id) != null) {
        removeOnceAcknowledged(LINGER.dividedBy(LINGER_CHECK));
        entitiesChanged.run();
      }
    }

    // The news that a writer has gone can overtake its last sample, which is then discarded.
    private void removeOnceAcknowledged(long checksLeft) {
      if (checksLeft > 0 && !Bridge.acknowledged(handle, id)) {
        schedule(LINGER_CHECK, () -> removeOnceAcknowledged(checksLeft - 1));
        return;
      }
      try {
        Bridge.remove(handle, id);
      } catch (IOException e) {
        LOG.warn("Cannot withdraw {}: {}", topic.name(), e.getMessage());
      }
    }
  }
}
