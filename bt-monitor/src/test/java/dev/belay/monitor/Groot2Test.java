package dev.belay.monitor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Tree;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.msgpack.core.MessagePack;
import org.zeromq.SocketType;
import org.zeromq.ZContext;
import org.zeromq.ZMQ;

class Groot2Test {
  private final ZContext context = new ZContext();
  private final ZMQ.Socket client = context.createSocket(SocketType.REQ);
  private final Tree tree = Fixtures.tree(Fixtures.RACE);
  private Monitor monitor;

  @BeforeEach
  void connect() throws IOException {
    monitor = Monitor.builder().groot2(Fixtures.ANY_PORT).start();
    client.setReceiveTimeOut(60_000);
    // As a client, JeroMQ now and then stalls before its handshake, and by default retries only
    // after 30 s.
    client.setHandshakeIvl(2000);
    client.connect("tcp://127.0.0.1:" + monitor.groot2().orElseThrow().getPort());
  }

  @AfterEach
  void close() {
    context.close();
    monitor.close();
  }

  private List<byte[]> ask(char type, String... payload) {
    client.send(new byte[] {2, (byte) type, 1, 2, 3, 4}, payload.length > 0 ? ZMQ.SNDMORE : 0);
    Arrays.stream(payload).forEach(client::send);
    List<byte[]> frames = new ArrayList<>(List.of(client.recv()));
    while (client.hasReceiveMore()) {
      frames.add(client.recv());
    }
    return frames;
  }

  private static String text(byte[] bytes) {
    return new String(bytes, UTF_8);
  }

  /** Each record as {@code uid:status}. */
  private static List<String> transitions(ByteBuffer records) {
    List<String> found = new ArrayList<>();
    records.order(ByteOrder.LITTLE_ENDIAN);
    while (records.hasRemaining()) {
      found.add((records.getLong() >>> 48) + ":" + records.get());
    }
    return found;
  }

  @Test
  void treeHasAnElementForEachSubtreeInstance() {
    monitor.watch(tree);

    List<byte[]> reply = ask('T');

    assertThat(reply.get(0)).hasSize(22).startsWith(2, 'T', 1, 2, 3, 4);
    assertThat(text(reply.get(1)))
        .containsSubsequence(
            "<root BTCPP_format=\"4\">",
            "<BehaviorTree ID=\"Main\" _fullpath=\"\"><Parallel _uid=\"1\" name=\"race1\" success_count=\"1\">",
            "<SubTree ID=\"Part\" _fullpath=\"part3\" _uid=\"3\" wait=\"{time}\"/>",
            "<BehaviorTree ID=\"Part\" _fullpath=\"part3\"><Sleep _uid=\"4\" msec=\"{wait}\" name=\"b4\"/>",
            "<TreeNodesModel>",
            "<Action ID=\"Sleep\">");
  }

  @Test
  void statusesRememberHowANodeEnded() {
    monitor.watch(tree);
    tree.tick();
    assertThat(ask('S').get(1))
        .containsExactly(1, 0, 1, 2, 0, 1, 3, 0, 1, 4, 0, 1, 5, 0, 1, 6, 0, 0);

    Fixtures.finishRace(tree);

    assertThat(ask('S').get(1))
        .containsExactly(1, 0, 12, 2, 0, 11, 3, 0, 11, 4, 0, 11, 5, 0, 12, 6, 0, 12);
  }

  @Test
  void pausedNodeStaysRunningAndACleanupRunsBelowAnIdleNode() {
    Tree guarded =
        Fixtures.tree(
            """
            <ReactiveFallback>
              <ScriptCondition code="go"/>
              <TryFinally><Sleep msec="3600000"/><Sleep msec="3600000"/></TryFinally>
            </ReactiveFallback>
            """);
    monitor.watch(guarded);
    guarded.tick();
    var unused = guarded.pause();
    guarded.tick();
    assertThat(ask('S').get(1)).containsExactly(1, 0, 1, 2, 0, 13, 3, 0, 1, 4, 0, 1, 5, 0, 0);

    guarded.resume();
    guarded.blackboard().set("go", true);
    guarded.tick();

    assertThat(ask('S').get(1)).containsExactly(1, 0, 12, 2, 0, 12, 3, 0, 11, 4, 0, 11, 5, 0, 1);
  }

  @Test
  void blackboardsAreMessagePack() throws IOException {
    tree.blackboard().set("speed", 0.5);
    monitor.watch(tree);

    try (var unpacker = MessagePack.newDefaultUnpacker(ask('B', "Main;part3;unknown").get(1))) {
      assertThat(unpacker.unpackValue().toJson())
          .isEqualTo(
              "{\"Main\":{\"go\":false,\"speed\":0.5,\"time\":3600000},\"part3\":{\"wait\":3600000}}");
    }
  }

  @Test
  void recordingKeepsTheNewestThousandTransitions() {
    Tree quick = Fixtures.tree("<AlwaysFailure/>");
    monitor.watch(quick);
    quick.tick();
    assertThat(ask('t').get(1)).isEmpty();

    assertThat(text(ask('r', "start").get(1))).matches("\\d{16}");
    quick.tick();
    assertThat(transitions(ByteBuffer.wrap(ask('t').get(1)))).containsExactly("1:3", "1:0");
    IntStream.range(0, 777).forEach(n -> quick.tick());
    assertThat(transitions(ByteBuffer.wrap(ask('t').get(1)))).hasSize(1000).endsWith("1:3", "1:0");

    ask('r', "stop");
    quick.tick();
    assertThat(ask('t').get(1)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(chars = {'I', 'R', 'U'})
  void hooksAreRefused(char type) {
    monitor.watch(tree);

    List<byte[]> reply =
        ask(type, "{\"uid\":2,\"mode\":1,\"desired_status\":\"FAILURE\",\"position\":0}");

    assertThat(text(reply.get(0))).isEqualTo("error");
    assertThat(text(reply.get(1))).contains("read-only");
    assertThat(text(ask('D').get(1))).isEqualTo("[]");
  }

  @Test
  void badRequestsGetErrorsAndStopNothing() {
    assertThat(text(ask('T').get(1))).isEqualTo("no tree has started yet");
    monitor.watch(tree);
    for (char type : "B?r".toCharArray()) {
      assertThat(text(ask(type).get(0))).isEqualTo("error");
    }
    client.send("x");
    assertThat(List.of(client.recvStr(), client.recvStr()))
        .containsExactly("error", "wrong request header");
    assertThat(ask('S').get(1)).hasSize(18);
  }

  @Test
  void nextTreeHasAnotherId() {
    monitor.watch(tree);
    byte[] first = ask('S').get(0);
    assertThat(ask('S').get(0)).isEqualTo(first);

    monitor.watch(Fixtures.tree("<AlwaysSuccess/>"));

    assertThat(ask('S').get(0)).isNotEqualTo(first);
    assertThat(ask('S').get(1)).hasSize(3);
  }

  @Test
  void logFileHoldsOneTreeAndItsTransitions(@TempDir Path folder) throws IOException {
    Tree second = Fixtures.tree("<Inverter><AlwaysFailure/></Inverter>");
    monitor.watch(second);
    byte[] xml = ask('T').get(1);
    long before = System.currentTimeMillis() * 1000;
    try (Monitor logging = Monitor.builder().trace(folder.resolve("run.btlog")).start()) {
      logging.watch(tree);
      Fixtures.finishRace(tree);
      tree.close();
      logging.watch(second);
      second.tick();
    }

    assertThat(text(Files.readAllBytes(folder.resolve("run.btlog")))).contains("race1");
    ByteBuffer file =
        ByteBuffer.wrap(Files.readAllBytes(folder.resolve("run.2.btlog")))
            .order(ByteOrder.LITTLE_ENDIAN);
    assertThat(text(Arrays.copyOf(file.array(), 19))).isEqualTo("BTCPP4-FileLogger2\1");
    assertThat(file.getInt(19)).isEqualTo(xml.length);
    assertThat(Arrays.copyOfRange(file.array(), 23, 23 + xml.length)).isEqualTo(xml);
    assertThat(file.position(23 + xml.length).getLong())
        .isBetween(before, System.currentTimeMillis() * 1000 + 1000);
    assertThat(transitions(file)).containsExactly("1:1", "2:3", "2:0", "1:2", "1:0");
  }
}
