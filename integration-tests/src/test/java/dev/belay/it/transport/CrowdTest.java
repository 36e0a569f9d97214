package dev.belay.it.transport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.Installed;
import dev.belay.it.support.NetworkNamespace;
import dev.belay.transport.fastdds.ImpatientServer;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Belay among processes with default settings that come and go, on a host that loses packets. */
class CrowdTest {
  private static CyclonePeer cyclone;

  private final NetworkNamespace host = NetworkNamespace.create();

  @BeforeAll
  static void build(@TempDir Path folder) {
    cyclone = new CyclonePeer(folder);
  }

  /** Cyclone DDS uses multicast only on an interface other than loopback. */
  @BeforeEach
  void addInterface() {
    host.addNeighbour();
  }

  @AfterEach
  void close() {
    host.close();
  }

  private void losePercent(int percent) {
    host.run(
        "nft 'add table ip crowd;"
            + " add chain ip crowd arriving { type filter hook prerouting priority -450; };"
            + (" add rule ip crowd arriving meta l4proto udp numgen random mod 100 lt "
                + percent
                + " drop'"));
  }

  private ChildProcess java(Class<?> main, String... arguments) {
    return host.start(
        ChildProcess.javaCommand(List.of("-Dbelay.root=" + Installed.ROOT), main, arguments),
        Map.of());
  }

  @Test
  void writersReachReadersThatShareAMulticastGroup() {
    Deque<ChildProcess> listeners = new ArrayDeque<>();
    for (int i = 0; i < 4; i++) {
      listeners.add(cyclone.startOn(host, "listener"));
      listeners.getLast().await("ready");
    }
    losePercent(2);
    ChildProcess belay = java(Crowd.class, "talk");

    for (int round = 1; round <= 4; round++) {
      belay.send("" + round);
      belay.await("talking " + round);
      for (ChildProcess listener : listeners) {
        listener.await("feedback step=" + round);
      }
      listeners.remove().close();
      listeners.add(cyclone.startOn(host, "listener"));
    }
    assertThat(belay.handle().isAlive()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void noNewClientLosesItsFirstRequest(boolean onCyclone) {
    ChildProcess server = onCyclone ? cyclone.startOn(host, "server") : java(ImpatientServer.class);
    server.await("ready");
    losePercent(10);

    assertThat(java(Crowd.class, "ask").expectExit(0))
        .contains("answered " + Crowd.CLIENTS + " of " + Crowd.CLIENTS);
  }
}
