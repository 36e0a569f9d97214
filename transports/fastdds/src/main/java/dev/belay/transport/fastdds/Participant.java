package dev.belay.transport.fastdds;

import dev.belay.ros2.internal.Daemons;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.TransportException;
import dev.belay.ros2.transport.TypeCheck;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

  /** How long a closed writer goes on resending what its readers have missed. */
  static final Duration LINGER = Duration.ofMillis(500);

  /** Hears of the remote endpoints that a reader or writer is matched with. */
  @FunctionalInterface
  interface MatchListener {
    void changed(Guid remote, Match match);
  }

  enum Match {
    BEGAN,
    /** What passes between the two from now on will arrive. */
    CONFIRMED,
    ENDED
  }

  private final long handle;
  private final Guid guid;
  private final TypeCheck types;
  private final Directory directory = new Directory();
  private final AtomicLong lastId = new AtomicLong();
  private final Map<Long, Entity> entities = new ConcurrentHashMap<>();
  private final Map<String, Set<Entity>> byTopic = new ConcurrentHashMap<>();
  private final AtomicBoolean closed = new AtomicBoolean();
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(1, Daemons.named("dds-timer"));
  private volatile Runnable entitiesChanged = () -> {};

  private Participant(long handle, Guid guid, TypeCheck types) {
    this.types = types;
    this.handle = handle;
    this.guid = guid;
  }

  static Participant open(ParticipantSettings settings, TypeCheck types) {
    NativeLibrary.load();
    long[] guid = new long[2];
    Participant participant;
    try {
      participant =
          new Participant(Bridge.open(settings.encode(), guid), new Guid(guid[0], guid[1]), types);
    } catch (IOException e) {
      throw new TransportException(String.valueOf(e.getMessage()), e);
    }
    Daemons.keepRunning("dds", participant::dispatch);
    return participant;
  }

  Guid guid() {
    return guid;
  }

  long handle() {
    return handle;
  }

  TypeCheck types() {
    return types;
  }

  Directory directory() {
    return directory;
  }

  boolean isClosed() {
    return closed.get();
  }

  Entity reader(DdsTopic topic, Qos qos, MatchListener matches, Consumer<Sample> samples) {
    return new Entity(this, false, topic, qos, matches, samples);
  }

  Entity writer(DdsTopic topic, Qos qos, MatchListener matches) {
    return new Entity(this, true, topic, qos, matches, sample -> {});
  }

  long newId() {
    return lastId.incrementAndGet();
  }

  /** Starts handing an entity its events. */
  void register(Entity entity) {
    if (isClosed()) {
      throw new TransportException("the transport is closed");
    }
    entities.put(entity.id(), entity);
    byTopic.compute(
        entity.topicName(),
        (topic, known) -> {
          Set<Entity> all = known == null ? ConcurrentHashMap.newKeySet() : known;
          all.add(entity);
          return all;
        });
  }

  /** Returns whether it was registered. */
  boolean unregister(Entity entity) {
    byTopic.computeIfPresent(
        entity.topicName(), (topic, all) -> all.remove(entity) && all.isEmpty() ? null : all);
    return entities.remove(entity.id()) != null;
  }

  /** How many are registered. */
  int entityCount() {
    return entities.size();
  }

  void entitiesChanged() {
    entitiesChanged.run();
  }

  /** The readers and writers that are open. */
  List<Entity> entities() {
    return entities.values().stream()
        .filter(entity -> !entity.guid().equals(Guid.UNKNOWN))
        .toList();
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
    byTopic.clear();
    try {
      Bridge.close(handle, LINGER.toMillis());
    } catch (IOException e) {
      LOG.warn("Fast DDS did not close cleanly: {}", e.getMessage());
    }
  }

  private void dispatch() {
    long[] header = new long[10];
    while (true) {
      try {
        byte[] payload = Bridge.take(handle, header);
        if (payload == null) {
          return;
        }
        handOn(header, payload);
      } catch (Throwable e) {
        // Even an Error: without this thread no cancel would ever be confirmed.
        reportFailure(e);
      }
    }
  }

  private void handOn(long[] header, byte[] payload) {
    int kind = (int) header[0];
    Guid remote = new Guid(header[2], header[3], (int) header[8]);
    if (kind == Bridge.ANNOUNCED || kind == Bridge.WITHDRAWN) {
      String topic =
          kind == Bridge.ANNOUNCED ? directory.add(remote, payload) : directory.remove(remote);
      if (topic != null) {
        byTopic.getOrDefault(topic, Set.of()).forEach(Entity::directoryChanged);
      }
      return;
    }
    Entity entity = entities.get(header[1]);
    if (entity != null && kind == Bridge.SAMPLE) {
      entity.receive(
          new Sample(
              remote,
              header[4],
              new Guid(header[5], header[6]),
              header[7],
              header[9] != 0,
              payload));
    } else if (entity != null) {
      entity.matchChanged(kind, remote);
    }
  }

  private void reportFailure(Throwable e) {
    if (!isClosed()) {
      LOG.error("A listener of the transport failed", e);
    }
  }
}
