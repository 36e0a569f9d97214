package dev.belay.transport.fastdds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TypeCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A participant that claims any vendor, and sends and receives bare bytes. */
final class RawPeer implements AutoCloseable {
  static final Interfaces INTERFACES = Interfaces.bundled(Distro.HUMBLE);

  private final Participant participant;

  RawPeer(Reach reach, int vendor, Path folder) throws IOException {
    String unique = UUID.randomUUID().toString().replace("-", "");
    String prefix =
        ("%04x".formatted(vendor) + unique.substring(0, 20)).replaceAll("(..)(?!$)", "$1.");
    Path profile = folder.resolve(unique + ".xml");
    Files.writeString(
        profile,
        """
        <profiles xmlns="http://www.eprosima.com">
          <participant profile_name="%s" is_default_profile="true">
            <rtps><prefix>%s</prefix></rtps>
          </participant>
        </profiles>
        """
            .formatted(unique, prefix));
    ParticipantSettings settings = ParticipantSettings.of(options(reach));
    settings.add("profiles", profile.toString());
    participant = Participant.open(settings, new TypeCheck(INTERFACES));
  }

  static TransportOptions options(Reach reach) {
    return new TransportOptions(NodeName.of("test"), reach, INTERFACES, Map.of());
  }

  static void await(BooleanSupplier condition) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
    while (!condition.getAsBoolean()) {
      assertThat(deadline - System.nanoTime()).as("time left to wait").isPositive();
      LockSupport.parkNanos(2_000_000);
    }
  }

  static <T> T next(Queue<T> queue) {
    await(() -> !queue.isEmpty());
    return queue.remove();
  }

  /** The samples that arrive on a topic. */
  Queue<Sample> read(DdsTopic topic, Qos qos) {
    return read(topic, qos, (writer, matched) -> {});
  }

  Queue<Sample> read(DdsTopic topic, Qos qos, Participant.MatchListener matches) {
    Queue<Sample> samples = new ConcurrentLinkedQueue<>();
    participant.reader(topic, qos, matches, samples::add).open("");
    return samples;
  }

  /** The same, with no check of its own on what arrives, as a node of Humble has none. */
  Queue<Sample> readAnyLayout(DdsTopic topic, Qos qos) throws IOException {
    Queue<Sample> samples = new ConcurrentLinkedQueue<>();
    Entity reader = participant.reader(topic, qos, (writer, match) -> {}, samples::add);
    participant.register(reader);
    byte[] none = {};
    Bridge.add(
        participant.handle(),
        reader.id(),
        false,
        topic.name().getBytes(UTF_8),
        topic.type().getBytes(UTF_8),
        none,
        qos.reliable(),
        qos.transientLocal(),
        qos.depth(),
        Integer.MAX_VALUE,
        false,
        none,
        true,
        new long[2]);
    return samples;
  }

  /** A writer, once it has a reader. */
  Entity matchedWriter(DdsTopic topic) {
    AtomicBoolean matched = new AtomicBoolean();
    Entity writer =
        participant.writer(
            topic, Qos.DEFAULT, (reader, is) -> matched.set(is != Participant.Match.ENDED));
    writer.open("");
    await(matched::get);
    return writer;
  }

  @Override
  public void close() {
    participant.close();
  }
}
