package dev.belay.transport.fastdds;

import static dev.belay.transport.fastdds.RawPeer.INTERFACES;
import static dev.belay.transport.fastdds.RawPeer.await;
import static dev.belay.transport.fastdds.RawPeer.next;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.msg.ActionLayout;
import dev.belay.msg.Cdr;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TypeCheck;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The bytes that the transport sends and takes, against exchanges recorded with rclcpp servers. */
final class WireTest {
  private static final ActionLayout FIBONACCI =
      INTERFACES.action("example_interfaces/action/Fibonacci");
  private static final ServiceLayout ADD = INTERFACES.service("example_interfaces/srv/AddTwoInts");
  private static final int CONNEXT = 0x0101;

  private final Reach reach = Reach.Isolated.fresh();
  private final Transport transport = new FastDdsProvider().open(RawPeer.options(reach));
  private final List<RawPeer> peers = new ArrayList<>();

  @TempDir Path folder;

  @AfterEach
  void closeAll() {
    transport.close();
    peers.forEach(RawPeer::close);
  }

  private RawPeer peer(int vendor) throws IOException {
    peers.add(new RawPeer(reach, vendor, folder));
    return peers.get(peers.size() - 1);
  }

  /** One service of the recorded goal, with the values that its bytes stand for. */
  private static final class Exchange {
    final String name;
    final ServiceLayout layout;
    final byte[] requestBytes;
    final byte[] replyBytes;
    final Message request;
    final Message reply;

    Exchange(Convention convention, String service) throws IOException {
      name = "/fibonacci/_action/" + service;
      requestBytes = recorded(convention, name + " request");
      replyBytes = recorded(convention, name + " reply");
      byte[] status = recorded(convention, "status");
      byte[] id = Arrays.copyOfRange(status, 8, 24);
      if (service.equals("send_goal")) {
        layout = FIBONACCI.sendGoal();
        request = layout.request().defaults().with("goal_id.uuid", id).with("goal.order", 20);
        reply = layout.response().defaults().with("accepted", true);
      } else if (service.equals("get_result")) {
        layout = FIBONACCI.getResult();
        request = layout.request().defaults().with("goal_id.uuid", id);
        reply =
            layout.response().defaults().with("status", 5).with("result.sequence", List.of(0, 1));
      } else {
        layout = INTERFACES.service("action_msgs/srv/CancelGoal");
        request = layout.request().defaults().with("goal_info.goal_id.uuid", id);
        Message goal = Cdr.decode(INTERFACES.message("action_msgs/msg/GoalStatusArray"), status);
        reply =
            layout
                .response()
                .defaults()
                .with("goals_canceling[0]", goal.get("status_list[0].goal_info"));
      }
    }

    private static byte[] recorded(Convention convention, String start) throws IOException {
      String file = convention == Convention.FAST_DDS ? "fastrtps" : "cyclonedds";
      try (InputStream in = WireTest.class.getResourceAsStream("/wire/exchange-" + file + ".txt")) {
        String line =
            new String(in.readAllBytes(), UTF_8)
                .lines()
                .filter(l -> l.startsWith(start))
                .findFirst()
                .orElseThrow();
        return HexFormat.of().parseHex(line.substring(line.lastIndexOf(' ') + 1));
      }
    }
  }

  static Stream<Object[]> exchanges() {
    return Stream.of(Convention.values())
        .flatMap(
            c -> Stream.of("send_goal", "get_result", "cancel_goal").map(s -> new Object[] {c, s}));
  }

  @ParameterizedTest
  @MethodSource("exchanges")
  void theClientSendsTheRecordedRequestAndReadsTheRecordedReply(
      Convention convention, String service) throws IOException {
    Exchange exchange = new Exchange(convention, service);
    ServiceClient client = transport.client(exchange.name, exchange.layout);
    RawPeer server = peer(convention.vendor);
    Entity replies = server.matchedWriter(DdsTopic.replies(exchange.name, exchange.layout));
    Queue<Sample> requests =
        server.read(DdsTopic.requests(exchange.name, exchange.layout), Qos.DEFAULT);
    await(() -> !client.peers().isEmpty());
    Queue<Message> answers = new ConcurrentLinkedQueue<>();

    client.call(exchange.request, (peer, reply) -> answers.add(reply));

    Sample request = next(requests);
    if (convention == Convention.CYCLONE_DDS) {
      // The client's id is random.
      System.arraycopy(request.payload(), 4, exchange.requestBytes, 4, 8);
      System.arraycopy(request.payload(), 4, exchange.replyBytes, 4, 8);
      replies.write(exchange.replyBytes);
    } else {
      assertThat(request.related().isReader()).isTrue();
      replies.write(exchange.replyBytes, Bridge.ANY_VENDOR, request.related(), request.sequence());
    }
    assertThat(request.payload()).isEqualTo(exchange.requestBytes);
    assertThat(next(answers)).isEqualTo(exchange.reply);
  }

  @ParameterizedTest
  @MethodSource("exchanges")
  void theServerGivesTheRecordedReplyToAClientWhoseReaderComesLate(
      Convention convention, String service) throws IOException {
    Exchange exchange = new Exchange(convention, service);
    Queue<Message> asked = new ConcurrentLinkedQueue<>();
    transport.serve(
        exchange.name,
        exchange.layout,
        (request, reply) -> {
          reply.accept(exchange.reply);
          asked.add(request);
        });
    RawPeer client = peer(convention.vendor);
    Entity requests = client.matchedWriter(DdsTopic.requests(exchange.name, exchange.layout));

    requests.write(exchange.requestBytes);
    assertThat(next(asked)).isEqualTo(exchange.request);

    Sample reply = next(client.read(DdsTopic.replies(exchange.name, exchange.layout), Qos.DEFAULT));
    assertThat(reply.payload()).isEqualTo(exchange.replyBytes);
    if (convention == Convention.FAST_DDS) {
      assertThat(reply.related()).isEqualTo(requests.guid());
      assertThat(reply.relatedSequence()).isEqualTo(1);
    }
  }

  @Test
  void aBigEndianCycloneClientGetsItsHeaderBack() throws IOException {
    transport.serve(
        "/add",
        ADD,
        (ask, reply) -> reply.accept(ADD.response().defaults().with("sum", ask.get("b"))));
    RawPeer client = peer(Convention.CYCLONE_DDS.vendor);
    Queue<Sample> replies = client.read(DdsTopic.replies("/add", ADD), Qos.DEFAULT);
    Entity requests = client.matchedWriter(DdsTopic.requests("/add", ADD));

    requests.write(new byte[] {0, 1, 0, 0, 1, 2, 3, 4}); // Too short, and dropped.
    requests.write(
        ByteBuffer.allocate(36).putInt(0).putLong(7).putLong(8).putLong(1).putLong(2).array());

    assertThat(HexFormat.of().formatHex(next(replies).payload()))
        .isEqualTo("00010000" + "0700000000000000" + "0800000000000000" + "0200000000000000");
  }

  @Test
  void aServerOfAnUnknownVendorIsSentNothing() throws IOException {
    ServiceClient client = transport.client("/add", ADD);
    Queue<Optional<String>> announced = new ConcurrentLinkedQueue<>();
    client.onPeersChanged(() -> announced.add(client.refusal()));

    peer(CONNEXT).read(DdsTopic.requests("/add", ADD), Qos.DEFAULT);

    assertThat(next(announced).orElseThrow()).contains("/add", "01.01", "rcl");
    assertThatThrownBy(() -> client.call(ADD.request().defaults(), (peer, reply) -> {}))
        .isInstanceOf(TransportException.class)
        .hasMessage(client.refusal().orElseThrow());
  }

  @Test
  void serversOfTwoVendorsAreSentNothingUntilOneGoes() throws IOException {
    ServiceClient client = transport.client("/add", ADD);
    Queue<Message> asked = new ConcurrentLinkedQueue<>();
    transport.serve("/add", ADD, (request, reply) -> asked.add(request));
    RawPeer cyclone = peer(Convention.CYCLONE_DDS.vendor);
    Queue<Sample> misdelivered = cyclone.read(DdsTopic.requests("/add", ADD), Qos.DEFAULT);
    await(() -> client.refusal().isPresent() && !client.peers().isEmpty());

    assertThatThrownBy(
            () -> client.call(ADD.request().defaults().with("a", 1), (peer, reply) -> {}))
        .hasMessageContaining("servers on Fast DDS and on Cyclone DDS");

    cyclone.close();
    await(() -> client.refusal().isEmpty());
    client.call(ADD.request().defaults().with("a", 2), (peer, reply) -> {});
    assertThat(next(asked).getInt("a")).isEqualTo(2);
    assertThat(misdelivered).isEmpty();
  }

  @Test
  void theBridgeItselfRefusesAReaderOfAnotherVendor() throws IOException {
    DdsTopic topic = DdsTopic.requests("/add", ADD);
    peer(Convention.CYCLONE_DDS.vendor).read(topic, Qos.DEFAULT);
    Entity writer = peer(Convention.FAST_DDS.vendor).matchedWriter(topic);

    assertThatThrownBy(
            () -> writer.write(new byte[20], Convention.FAST_DDS.vendor, Guid.UNKNOWN, 0))
        .hasMessageContaining("another middleware");
  }

  @Test
  void aVendorIsKnownEvenIfItsGuidHidesIt() throws IOException {
    ServiceClient client = transport.client("/add", ADD);
    RawPeer server = peer(0xc35a);
    server.matchedWriter(DdsTopic.replies("/add", ADD));
    Queue<Sample> requests = server.read(DdsTopic.requests("/add", ADD), Qos.DEFAULT);
    await(() -> !client.peers().isEmpty());

    client.call(ADD.request().defaults(), (peer, reply) -> {});

    assertThat(next(requests).payload()).isEqualTo(Cdr.encode(ADD.request().defaults()));
  }

  /** The tool has Humble's layout, and the node Jazzy's, whose announcement is latched by then. */
  @Test
  void aNodeSendsNoAnnouncementToAReaderOfAnotherLayout() throws IOException {
    Interfaces jazzy = Interfaces.bundled(Distro.JAZZY);
    transport.close();
    var options = new TransportOptions(NodeName.of("newer"), reach, jazzy, Map.of());
    try (Transport newer = new FastDdsProvider().open(options)) {
      Participant fitting = Participant.open(ParticipantSettings.of(options), new TypeCheck(jazzy));
      Queue<Sample> before = new ConcurrentLinkedQueue<>();
      fitting
          .reader(DdsTopic.announcements(jazzy), Qos.LATCHED, (writer, match) -> {}, before::add)
          .open("");
      next(before);

      RawPeer tool = peer(Convention.FAST_DDS.vendor);
      Queue<Sample> announcements =
          tool.readAnyLayout(DdsTopic.announcements(INTERFACES), Qos.LATCHED);
      MessageLayout text = jazzy.message("std_msgs/msg/String");
      newer.publisher("/later", text, Qos.LATCHED).publish(text.defaults());
      next(tool.read(DdsTopic.messages("/later", text), Qos.LATCHED));
      assertThat(announcements).isEmpty();

      before.clear();
      tool.close();
      next(before);
      fitting.close();
    }
  }

  @Test
  void theGraphListsTheNodeWithItsReadersAndWriters() throws IOException {
    MessageLayout info = INTERFACES.message("rmw_dds_common/msg/ParticipantEntitiesInfo");
    RawPeer tool = peer(Convention.FAST_DDS.vendor);
    Queue<Sample> announcements =
        tool.read(DdsTopic.announcements(RawPeer.INTERFACES), Qos.LATCHED);
    Queue<Guid> writers = new ConcurrentLinkedQueue<>();
    tool.read(
        DdsTopic.requests("/add", ADD), Qos.DEFAULT, (writer, matched) -> writers.add(writer));
    IntFunction<Message> withEndpoints =
        count -> {
          while (true) {
            Message node =
                Cdr.decode(info, next(announcements).payload())
                    .getMessage("node_entities_info_seq[0]");
            if (node.getMessages("writer_gid_seq").size() == count
                && node.getMessages("reader_gid_seq").size() == count) {
              return node;
            }
          }
        };

    Endpoint client = transport.client("/add", ADD);
    assertThat(withEndpoints.apply(1).getBytes("writer_gid_seq[0].data"))
        .isEqualTo(next(writers).bytes(24));

    client.close();
    assertThat(withEndpoints.apply(0).asMap())
        .containsEntry("node_namespace", "/")
        .containsEntry("node_name", "test");
  }
}
