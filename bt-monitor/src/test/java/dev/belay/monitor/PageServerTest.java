package dev.belay.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.Tree;
import dev.belay.monitor.page.PageServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The tests share a server where they can, since one that nobody has read waits for a page. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PageServerTest {
  private Monitor monitor;
  private URI page;

  @BeforeAll
  void start() throws IOException {
    monitor = Monitor.builder().page(Fixtures.ANY_PORT).start();
    page = monitor.page().orElseThrow();
  }

  @AfterAll
  void close() {
    monitor.close();
  }

  private static Socket send(URI page, String request, String host) throws IOException {
    Socket socket = new Socket(Fixtures.ANY_PORT.getAddress(), page.getPort());
    socket
        .getOutputStream()
        .write((request + " HTTP/1.1\r\nHost: " + host + "\r\n\r\n").getBytes(UTF_8));
    return socket;
  }

  private static int statusOf(Socket socket) throws IOException {
    return Integer.parseInt(new String(socket.getInputStream().readNBytes(12), UTF_8).substring(9));
  }

  @ParameterizedTest
  @CsvSource({
    "GET /, localhost:9000, 200",
    "GET /, LOCALHOST, 200",
    "GET /trace, 127.0.0.1:8642, 200",
    "GET /, [::1]:8642, 200",
    "GET /, other.example, 403",
    "GET /trace, localhost.other.example:8642, 403",
    "GET /trace, 127.0.0.1.other.example, 403",
    "GET /trace, '', 403",
    "POST /trace, localhost, 405",
    "GET /page/main.js, localhost, 404"
  })
  void answersOnlyReadsOfItsOwnPaths(String request, String host, int status) throws IOException {
    try (Socket socket = send(page, request, host)) {
      assertThat(statusOf(socket)).isEqualTo(status);
    }
  }

  @Test
  void openPageGetsTheLastLinesBeforeTheServerStops() throws IOException {
    Monitor own = Monitor.builder().page(Fixtures.ANY_PORT).start();
    try (var stream = own.page().orElseThrow().resolve("trace").toURL().openStream()) {
      Tree tree = Fixtures.tree(Fixtures.RACE);
      own.watch(tree);
      Fixtures.finishRace(tree);
      own.close();

      assertThat(new String(stream.readAllBytes(), UTF_8))
          .containsSubsequence("belay-trace", "success_count reached", "\"end\"", "\"closed\"");
    }
  }

  @Test
  void oneReaderTooManyIsRefused() throws IOException {
    List<Socket> sockets = new ArrayList<>();
    try (Monitor own = Monitor.builder().page(Fixtures.ANY_PORT).start()) {
      for (int n = 0; n <= PageServer.MOST_READERS; n++) {
        sockets.add(send(own.page().orElseThrow(), "GET /trace", "localhost"));
        assertThat(statusOf(sockets.get(n))).isEqualTo(n < PageServer.MOST_READERS ? 200 : 503);
      }
    } finally {
      for (Socket socket : sockets) {
        socket.close();
      }
    }
  }

  @Test
  void busyPortIsNamed() {
    var busy = new InetSocketAddress(Fixtures.ANY_PORT.getAddress(), page.getPort());

    assertThatThrownBy(Monitor.builder().page(busy)::start)
        .hasMessageContainingAll("the live page", ":" + page.getPort(), "in use");
    assertThatThrownBy(Monitor.builder().groot2(busy)::start)
        .hasMessageContainingAll("Groot2", ":" + page.getPort(), "in use");
  }
}
