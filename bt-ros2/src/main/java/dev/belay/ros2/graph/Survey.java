package dev.belay.ros2.graph;

import dev.belay.core.time.SteadyClock;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.definition.InterfaceException;
import dev.belay.ros2.transport.Announcement;
import dev.belay.ros2.transport.RosGraph;
import dev.belay.ros2.transport.TypeCheck;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/**
 * A look at a whole graph.
 *
 * @param endpoints those of the other processes
 */
public record Survey(List<Announcement> endpoints) {
  /**
   * If its first answer to a newcomer is lost, Fast DDS announces a process again within this time.
   */
  public static final Duration ANNOUNCEMENT_PERIOD = Duration.ofSeconds(3);

  private static final long POLL_NANOS = 20_000_000;

  /**
   * A peer's endpoints come in a burst, and peers answer a newcomer within this time of each other.
   */
  private static final long QUIET_NANOS = 500_000_000;

  /** Limits the wait on a graph that never stops changing. */
  private static final long LONGEST_NANOS = 3_000_000_000L;

  public Survey {
    endpoints = List.copyOf(endpoints);
  }

  /**
   * Waits for discovery to settle.
   *
   * @param patience how long to wait for a first endpoint
   */
  public static Survey of(RosGraph graph, SteadyClock clock, Duration patience) {
    long deadline = clock.nanos() + patience.toNanos();
    long latest = Long.MAX_VALUE;
    List<Announcement> seen = List.of();
    while (clock.nanos() < deadline && !Thread.currentThread().isInterrupted()) {
      clock.await(new CompletableFuture<>(), clock.nanos() + POLL_NANOS);
      List<Announcement> now = graph.announcements();
      if (now.size() != seen.size()) {
        latest = Math.min(latest, clock.nanos() + LONGEST_NANOS);
        deadline = Math.min(latest, clock.nanos() + QUIET_NANOS);
      }
      seen = now;
    }
    return new Survey(seen);
  }

  /**
   * The oldest bundled distribution that announces hashes, and whose layouts fit every endpoint. A
   * later one may fit too, but then no peer so far has a type in which they differ, and each later
   * peer is checked. Humble announces no hashes, so it is never proved.
   */
  public Optional<Distro> provenDistro() {
    boolean anyHash = endpoints.stream().anyMatch(endpoint -> endpoint.typeHash().isPresent());
    return anyHash && !fitsAll(Distro.HUMBLE)
        ? Stream.of(Distro.values()).filter(this::fitsAll).findFirst()
        : Optional.empty();
  }

  private boolean fitsAll(Distro distro) {
    Interfaces bundled = Interfaces.bundled(distro);
    TypeCheck types = new TypeCheck(bundled);
    for (Announcement endpoint : endpoints) {
      try {
        if (!types.fits(bundled.message(endpoint.type()), endpoint.typeHash())) {
          return false;
        }
      } catch (InterfaceException notBundled) {
        // A type that is not bundled proves nothing about the distribution.
      }
    }
    return true;
  }
}
