package dev.belay.ros2.action.protocol;

import static dev.belay.ros2.action.protocol.Nanos.LONG_AGO;
import static dev.belay.ros2.action.protocol.Nanos.MILLI;
import static dev.belay.ros2.action.protocol.Nanos.NEVER;
import static dev.belay.ros2.action.protocol.Nanos.SECOND;
import static java.util.Objects.requireNonNull;

import dev.belay.ros2.transport.Peer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Which servers of one action are there, which are lost, and which took another's place.
 *
 * <p>A server is never lost only because it is silent. But a killed server stays matched for up to
 * 20 s. So when a second server appears all are probed, and a server that stays silent while
 * another answers is presumed gone.
 */
final class ServerRoster {
  /** An unmatched server that is back within this time does not count as lost. */
  private static final long GRACE = 500 * MILLI;

  /**
   * A message may be this old when it arrives, so it proves only that its server was alive that
   * long ago.
   */
  private static final long MESSAGE_AGE = 500 * MILLI;

  private static final long PROBE_INTERVAL = 250 * MILLI;
  private static final long PROBE_PATIENCE = SECOND;
  private static final int REMEMBERED = 64;

  /** A server that takes longer than this to answer was stalled, not just busy. */
  private static final long STALL = 250 * MILLI;

  private static final class Server {
    boolean matched;
    boolean ready;
    boolean lost;
    long firstMatchedAt = NEVER;
    long aliveAt = LONG_AGO;
    long answeredProbeFrom = LONG_AGO;
    long challengedAt = NEVER;
    long loseAt = NEVER;

    boolean isPresent() {
      return matched && !lost;
    }
  }

  private final Map<Peer, Server> servers = new LinkedHashMap<>();
  private long probeAt = NEVER;
  private boolean hasMatch;
  private boolean distrustsSuccessors;
  private long lastStallEndedAt = LONG_AGO;

  /**
   * Takes the transport's view.
   *
   * @param matched the servers that a request could reach
   * @param ready those of them with all five endpoints
   * @return the servers that are newly ready, or may be
   */
  List<Peer> update(Set<Peer> matched, Set<Peer> ready, long now) {
    matched.forEach(peer -> server(peer, now));
    hasMatch = !matched.isEmpty();
    List<Peer> arrived = new ArrayList<>();
    boolean newcomer = false;
    for (Map.Entry<Peer, Server> entry : servers.entrySet()) {
      Peer peer = entry.getKey();
      Server server = entry.getValue();
      boolean isMatched = matched.contains(peer);
      if (isMatched && !server.matched) {
        newcomer = true;
        server.firstMatchedAt = Math.min(server.firstMatchedAt, now);
        server.lost = false;
        server.loseAt = NEVER;
      } else if (!isMatched && server.matched) {
        server.challengedAt = NEVER;
        server.loseAt = server.lost ? NEVER : now + GRACE;
      }
      boolean isReady = ready.contains(peer);
      if (isReady && (!server.ready || peer.equals(Peer.ANONYMOUS))) {
        arrived.add(peer);
      }
      server.matched = isMatched;
      server.ready = isReady;
    }
    if (newcomer && matched.size() > 1) {
      challengeAll(now);
    }
    return arrived;
  }

  private void challengeAll(long now) {
    for (Server server : servers.values()) {
      if (server.isPresent()) {
        server.challengedAt = Math.min(server.challengedAt, now);
      }
    }
    probeAt = now;
  }

  private Server server(Peer peer, long now) {
    Server server = servers.get(peer);
    if (server == null) {
      if (servers.size() >= REMEMBERED) {
        servers.values().removeIf(old -> old.lost && !old.matched);
      }
      server = new Server();
      server.loseAt = now + GRACE;
      servers.put(peer, server);
    }
    return server;
  }

  /** Notes any message from a server. Returns whether it had been presumed gone. */
  boolean heard(Peer peer, long now) {
    Server server = server(peer, now);
    showedLife(server, now - MESSAGE_AGE);
    if (!server.matched) {
      return false;
    }
    server.loseAt = NEVER;
    boolean returned = server.lost;
    server.lost = false;
    return returned;
  }

  void probeAnswered(Peer peer, long askedAt, long now) {
    Server server = server(peer, now);
    server.answeredProbeFrom = Math.max(server.answeredProbeFrom, askedAt);
    noteDelay(askedAt, now);
    showedLife(server, askedAt);
    for (Server silent : servers.values()) {
      if (silent.challengedAt <= askedAt - PROBE_PATIENCE) {
        // Two frozen servers that resume together answer a moment apart, so the slower one gets
        // more time.
        silent.loseAt = Math.min(silent.loseAt, now + GRACE);
      }
    }
  }

  /** Takes the answer to a request that a healthy server answers at once: a probe or a cancel. */
  void noteDelay(long askedAt, long now) {
    if (now - askedAt > STALL) {
      lastStallEndedAt = now;
    }
  }

  private static void showedLife(Server server, long at) {
    server.aliveAt = Math.max(server.aliveAt, at);
    if (server.aliveAt >= server.challengedAt) {
      server.challengedAt = NEVER;
    }
  }

  /** Applies what is due, and returns when to come back. */
  long advance(long now, Consumer<Command> out) {
    long next = NEVER;
    boolean challenged = false;
    boolean presumedGone = false;
    for (Server server : servers.values()) {
      if (now >= server.loseAt) {
        server.lost = true;
        server.loseAt = NEVER;
        server.challengedAt = NEVER;
      }
      next = Math.min(next, server.loseAt);
      challenged |= server.challengedAt != NEVER;
      presumedGone |= server.matched && server.lost;
    }
    int present = countPresent();
    if ((challenged && present > 1) || (presumedGone && present == 0)) {
      if (probeAt == NEVER || now >= probeAt) {
        out.accept(new Command.Probe());
        probeAt = now + PROBE_INTERVAL;
      }
    } else {
      probeAt = NEVER;
    }
    return Math.min(next, probeAt);
  }

  /** How many servers are matched, and not presumed gone. */
  int countPresent() {
    int present = 0;
    for (Server server : servers.values()) {
      present += server.isPresent() ? 1 : 0;
    }
    return present;
  }

  /**
   * How many present servers have shown that they are alive since this time. The others are probed.
   */
  int countAliveSince(long time, long now) {
    int alive = 0;
    for (Server server : servers.values()) {
      if (server.isPresent() && server.aliveAt >= time) {
        alive++;
      } else if (server.isPresent() && server.challengedAt == NEVER) {
        server.challengedAt = now;
        probeAt = now;
      }
    }
    return alive;
  }

  long nextProbeAt() {
    return probeAt;
  }

  /** Whether a goal sent now would find a server. */
  boolean isReady() {
    return servers.values().stream().anyMatch(server -> server.ready && !server.lost);
  }

  /** Every server that a request sent now may reach, those presumed gone included. */
  List<Peer> matched() {
    return servers.keySet().stream()
        .filter(peer -> requireNonNull(servers.get(peer)).matched)
        .toList();
  }

  /**
   * Whether every server that is there has answered a probe that was sent at this time or later.
   */
  boolean hasAnsweredProbeFrom(long time) {
    return servers.values().stream()
        .allMatch(server -> !server.matched || server.lost || server.answeredProbeFrom >= time);
  }

  long lastStallEndedAt() {
    return lastStallEndedAt;
  }

  boolean remembers(Peer peer) {
    return servers.containsKey(peer);
  }

  boolean hasMatch() {
    return hasMatch;
  }

  boolean isLost(Peer peer) {
    Server server = servers.get(peer);
    return server == null || server.lost;
  }

  void distrustSuccessors() {
    distrustsSuccessors = true;
  }

  /** Whether one server came after another, which was never seen alive beside it. */
  boolean succeeds(Peer successor, Peer predecessor) {
    Server later = servers.get(successor);
    Server earlier = servers.get(predecessor);
    return later != null
        && !successor.equals(predecessor)
        && later.firstMatchedAt != NEVER
        && (earlier == null
            || (earlier.aliveAt < later.firstMatchedAt
                && !(distrustsSuccessors && earlier.matched)));
  }

  boolean hasSuccessor(Peer predecessor) {
    return matched().stream().anyMatch(peer -> !isLost(peer) && succeeds(peer, predecessor));
  }
}
