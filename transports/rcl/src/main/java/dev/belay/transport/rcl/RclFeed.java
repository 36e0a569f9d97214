package dev.belay.transport.rcl;

import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Peer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A best-effort subscription, plus a reliable one once a reliable publisher appears. Both receive
 * that publisher's messages, and each message is handed on once.
 */
final class RclFeed implements Endpoint {
  private static final int MOST_SENDERS = 256;

  /**
   * Opens a subscription whose receiver gets each message with its {@link Bridge#HEADER_LONGS
   * header}.
   */
  interface Subscriber {
    RclEndpoint subscribe(boolean reliable, BiConsumer<byte[], long[]> receiver);
  }

  /** Picks the first copy of each message, on the transport's thread. */
  static final class Copies {
    private static final class Sender {
      long latest = Long.MIN_VALUE;
      boolean heardReliably;
      boolean caughtUp;
    }

    private final Map<List<Long>, Sender> senders =
        new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);

    /** Times are compared only while the reliable copies catch up, since a clock can step back. */
    boolean isFirst(long[] header, boolean reliable) {
      Sender sender = senders.computeIfAbsent(List.of(header[1], header[2]), id -> new Sender());
      if (senders.size() > MOST_SENDERS) {
        senders.remove(senders.keySet().iterator().next());
      }
      if (reliable) {
        sender.heardReliably = true;
        boolean first = sender.caughtUp || header[0] > sender.latest;
        sender.caughtUp |= header[0] >= sender.latest;
        return first;
      }
      if (!sender.heardReliably) {
        sender.latest = header[0];
      }
      return !sender.heardReliably;
    }
  }

  private final Supplier<RclEndpoint> subscribeReliably;
  private final RclEndpoint bestEffort;
  private @Nullable RclEndpoint reliable;
  private volatile Runnable listener = () -> {};

  RclFeed(Subscriber subscriber, Consumer<byte[]> receiver) {
    Copies copies = new Copies();
    Function<Boolean, RclEndpoint> subscribe =
        reliably ->
            subscriber.subscribe(
                reliably,
                (cdr, header) -> {
                  if (copies.isFirst(header, reliably)) {
                    receiver.accept(cdr);
                  }
                });
    subscribeReliably = () -> subscribe.apply(true);
    bestEffort = subscribe.apply(false);
    bestEffort.onPeersChanged(
        () -> {
          followPublishers();
          listener.run();
        });
  }

  /**
   * Subscribes reliably only once a reliable publisher exists, because a best-effort publisher logs
   * a warning about a reliable subscription.
   */
  private synchronized void followPublishers() {
    if (reliable == null
        && !bestEffort.isClosed()
        && bestEffort.other().ends().stream().anyMatch(Directory.End::reliable)) {
      reliable = subscribeReliably.get();
    }
  }

  @Override
  public Set<Peer> peers() {
    return bestEffort.peers();
  }

  @Override
  public void onPeersChanged(Runnable listener) {
    this.listener = listener;
  }

  @Override
  public Optional<String> typeMismatch() {
    return bestEffort.typeMismatch();
  }

  @Override
  public synchronized void close() {
    bestEffort.close();
    if (reliable != null) {
      reliable.close();
    }
  }
}
