package dev.belay.transport.fastdds;

import dev.belay.msg.MessageLayout;
import dev.belay.ros2.internal.FeedSource;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Qos;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A topic as the nodes of a tree read it. A latched one's writers are {@linkplain PortProbe
 * probed}.
 *
 * <p>Only a best-effort reader matches every writer, and only a reliable one gets a lost packet
 * again. So a feed can have both readers. The second, reliable one is opened when a reliable writer
 * appears, since rclcpp's best-effort publishers warn of a reader that they cannot serve.
 */
final class DdsFeed extends DdsEndpoint {
  /** What has come from one writer. */
  private static final class Source {
    final Peer peer;
    long lastSequence;

    /** Whether the second reader has had a sample, and so will get all. */
    boolean heardReliably;

    Source(Guid writer) {
      peer = writer.peer();
    }
  }

  private final DdsTopic topic;
  private final Qos qos;
  private final boolean reliableIfOffered;
  private final FeedSource.Listener listener;

  /**
   * For the participant's thread. Each reader has a queue of its own, so an entry stays until both
   * have lost the writer.
   */
  private final Map<Guid, Source> sources = new HashMap<>();

  // Guarded by this.
  private final Map<Guid, PortProbe> probes = new HashMap<>();
  private @Nullable Entity second;

  DdsFeed(
      Participant participant,
      String name,
      MessageLayout layout,
      Qos qos,
      boolean reliableIfOffered,
      FeedSource.Listener listener) {
    super(participant, name);
    this.topic = DdsTopic.messages(name, layout);
    this.qos = qos;
    this.reliableIfOffered = reliableIfOffered;
    this.listener = listener;
    openWhenUseful("", participant.reader(topic, qos, this::onMatch, this::onSample));
  }

  private void onMatch(Guid writer, Participant.Match match) {
    if (match == Participant.Match.ENDED) {
      stopProbing(writer);
      sources.computeIfPresent(writer, (key, source) -> source.heardReliably ? source : null);
    } else if (match == Participant.Match.BEGAN) {
      meet(writer);
    }
    writerMatched(writer, match);
  }

  private synchronized void meet(Guid writer) {
    Directory.Details details = participant.directory().of(writer);
    if (details == null || !details.reliable() || isClosed()) {
      return;
    }
    if (qos.transientLocal() && !probes.containsKey(writer)) {
      Runnable onDeath = () -> writerMatched(writer, Participant.Match.ENDED);
      probes.put(writer, new PortProbe(participant, details.addresses(), onDeath));
    }
    if (reliableIfOffered && second == null) {
      var reliable = new Qos(true, qos.transientLocal(), qos.depth());
      second = participant.reader(topic, reliable, this::onSecondMatch, this::onSecondSample);
      second.open("");
    }
  }

  private void onSecondMatch(Guid writer, Participant.Match match) {
    Source source = sources.get(writer);
    if (match == Participant.Match.ENDED && source != null) {
      source.heardReliably = false;
      if (!isListed(writer)) {
        sources.remove(writer);
      }
    }
  }

  private void onSample(Sample sample) {
    Source source = sourceOf(sample.writer());
    if (!source.heardReliably) {
      handOn(source, sample);
    }
  }

  private void onSecondSample(Sample sample) {
    Source source = sourceOf(sample.writer());
    source.heardReliably = true;
    handOn(source, sample);
  }

  private Source sourceOf(Guid writer) {
    Source source = sources.get(writer);
    if (source == null) {
      source = new Source(writer);
      sources.put(writer, source);
      // A writer's first sample can come before its match is reported.
      if (participant.directory().has(writer) && !isProbed(writer)) {
        writerMatched(writer, Participant.Match.BEGAN);
      }
    }
    return source;
  }

  private void handOn(Source source, Sample sample) {
    if (sample.sequence() > source.lastSequence) {
      source.lastSequence = sample.sequence();
      listener.hear(source.peer, sample.payload(), sample.superseded());
    }
  }

  private synchronized boolean isListed(Guid writer) {
    return writers.contains(writer);
  }

  private synchronized boolean isProbed(Guid writer) {
    return probes.containsKey(writer);
  }

  private synchronized void stopProbing(Guid writer) {
    PortProbe probe = probes.remove(writer);
    if (probe != null) {
      probe.close();
    }
  }

  @Override
  Set<Peer> matchesChanged() {
    return peersOf(writers);
  }

  @Override
  void release() {
    Entity reliable;
    synchronized (this) {
      probes.values().forEach(PortProbe::close);
      probes.clear();
      reliable = second;
    }
    if (reliable != null) {
      reliable.close();
    }
    super.release();
  }
}
