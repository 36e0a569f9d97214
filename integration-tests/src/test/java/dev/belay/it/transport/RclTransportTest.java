package dev.belay.it.transport;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.time.SteadyClock;
import dev.belay.it.support.Await;
import dev.belay.msg.Cdr;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.graph.Survey;
import dev.belay.ros2.internal.FeedSource;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.RosGraph;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TransportProvider;
import dev.belay.ros2.transport.TypeCheck;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** What the transports on librcl do beyond the contract, on the sourced installation. */
@EnabledIfSystemProperty(named = "belay.transport", matches = "rcl.*")
class RclTransportTest {
  private static final Interfaces INTERFACES = Interfaces.resolve(List.of(), null, System.getenv());
  private static final MessageLayout TIME = INTERFACES.message("builtin_interfaces/Time");
  private static final ServiceLayout CANCEL = INTERFACES.service("action_msgs/CancelGoal");

  private final Reach reach = Reach.Isolated.fresh();
  private final Transport left = open("left", reach);
  private final Transport right = open("right", reach);
  private final BlockingQueue<Message> heard = new LinkedBlockingQueue<>();

  @AfterEach
  void close() {
    left.close();
    right.close();
  }

  private static Transport open(String node, Reach reach) {
    return open(node, reach, System.getenv());
  }

  private static Transport open(String node, Reach reach, Map<String, String> environment) {
    return TransportProvider.named(System.getProperty("belay.transport"))
        .open(new TransportOptions(NodeName.of(node), reach, INTERFACES, environment));
  }

  private static void awaitPeer(Endpoint endpoint) throws Exception {
    CompletableFuture<Void> matched = new CompletableFuture<>();
    Runnable check =
        () -> {
          if (!endpoint.peers().isEmpty()) {
            matched.complete(null);
          }
        };
    endpoint.onPeersChanged(check);
    check.run();
    matched.get(30, SECONDS);
  }

  private void assertCarried(String type, Map<String, Object> fields) throws Exception {
    MessageLayout layout = INTERFACES.message(type);
    Message message = layout.convert(fields);
    left.publisher("/" + type, layout, Qos.LATCHED).publish(message);
    right.subscribe("/" + type, layout, Qos.LATCHED, (peer, got) -> heard.add(got));
    assertThat(heard.poll(30, SECONDS)).isEqualTo(message);
  }

  @Test
  void theGraphShowsEndsWithTheirHashesAndWhichAreOfALifecycleNode() throws Exception {
    right.serve(
        "/right/get_state", INTERFACES.service("lifecycle_msgs/GetState"), (request, reply) -> {});
    right.serve("/cancel", CANCEL, (request, reply) -> {});
    right.publisher("/time", TIME, Qos.LATCHED);
    left.serve("/own", CANCEL, (request, reply) -> {});
    awaitPeer(left.subscribe("/time", TIME, Qos.LATCHED, (peer, status) -> {}));

    Survey survey = Survey.of(left.graph(), SteadyClock.system(), Duration.ofSeconds(30));

    assertThat(survey.endpoints())
        .extracting(end -> end.role() + " " + end.name())
        .containsOnly("SERVER /right/get_state", "SERVER /cancel", "PUBLISHER /time");
    boolean hashes = new TypeCheck(INTERFACES).announcesHashes();
    assertThat(survey.endpoints())
        .allSatisfy(
            end ->
                assertThat(end.typeHash())
                    .isEqualTo(
                        Optional.of(INTERFACES.message(end.type()).typeHash())
                            .filter(hash -> hashes)));
    assertThat(left.graph().hostOf(Peer.ANONYMOUS, "/cancel"))
        .isEqualTo(new RosGraph.Host.Lifecycle("/right"));
    assertThat(left.graph().hostOf(Peer.ANONYMOUS, "/own")).isEqualTo(new RosGraph.Host.Plain());
  }

  @Test
  void carriesArraysUnsignedNumbersNestingAndIds() throws Exception {
    assertCarried(
        "rcl_interfaces/ParameterValue",
        Map.of(
            "type", 255,
            "string_value", "zażółć 日本",
            "byte_array_value", List.of(0, 128, 255),
            "bool_array_value", List.of(true, false),
            "integer_array_value", List.of(Long.MIN_VALUE),
            "double_array_value", List.of(0.1),
            "string_array_value", List.of("", "b")));
    assertCarried(
        "rcl_interfaces/ParameterDescriptor",
        Map.of("integer_range", List.of(Map.of("step", new BigInteger("18446744073709551615")))));
    byte[] id = new byte[16];
    id[3] = (byte) 0xAB;
    Map<String, Object> info =
        Map.of("goal_id", Map.of("uuid", id), "stamp", Map.of("nanosec", 4_000_000_000L));
    assertCarried(
        "action_msgs/GoalStatusArray",
        Map.of("status_list", List.of(Map.of("goal_info", info, "status", -1))));
  }

  @Test
  void aLateReplyToAForgottenCallAndAnErrorInAListenerStopNothing() throws Exception {
    BlockingQueue<Consumer<Message>> replies = new LinkedBlockingQueue<>();
    right.serve("/cancel", CANCEL, (request, reply) -> replies.add(reply));
    ServiceClient client = left.client("/cancel", CANCEL);
    awaitPeer(client);
    Message request = CANCEL.request().defaults();

    client.call(request, (peer, response) -> heard.add(response)).forget();
    client.call(
        request,
        (peer, response) -> {
          throw new AssertionError("a faulty listener");
        });
    client.call(request, (peer, response) -> heard.add(response));
    for (int code = 1; code <= 3; code++) {
      replies.poll(30, SECONDS).accept(CANCEL.response().defaults().with("return_code", code));
    }

    assertThat(heard.poll(30, SECONDS).getInt("return_code")).isEqualTo(3);
  }

  @Test
  void endpointsComeAndGoWhileMessagesFlow() throws Exception {
    Publisher publisher = left.publisher("/time", TIME, Qos.LATCHED);
    for (int i = 0; i < 100; i++) {
      publisher.publish(TIME.defaults());
      CompletableFuture<Message> first = new CompletableFuture<>();
      try (Endpoint subscription =
          right.subscribe("/time", TIME, Qos.LATCHED, (peer, got) -> first.complete(got))) {
        assertThat(first.get(30, SECONDS)).isEqualTo(TIME.defaults());
        publisher.publish(TIME.defaults());
      }
    }
  }

  @Test
  void refusesAMessageOfAnotherType() {
    Publisher publisher =
        left.publisher("/named", INTERFACES.message("rcl_interfaces/Parameter"), Qos.DEFAULT);

    assertThatThrownBy(() -> publisher.publish(TIME.defaults()))
        .isInstanceOf(TransportException.class)
        .hasMessageContaining("expected a rcl_interfaces/msg/Parameter");
  }

  @Test
  void textArrivesWholeOnTopicsAndBothWaysOfAService() throws Exception {
    String text = "a 🤖 日本 b";
    assertCarried("rcl_interfaces/Log", Map.of("msg", text));
    ServiceLayout list = INTERFACES.service("rcl_interfaces/ListParameters");
    right.serve(
        "/list",
        list,
        (request, reply) ->
            reply.accept(list.response().defaults().with("result.names", request.get("prefixes"))));
    ServiceClient client = left.client("/list", list);
    awaitPeer(client);

    client.call(
        list.request().defaults().with("prefixes", List.of(text)),
        (peer, reply) -> heard.add(reply));

    assertThat(heard.poll(30, SECONDS).get("result.names")).isEqualTo(List.of(text));
  }

  @Test
  void aFeedHearsEachMessageOfBothKindsOfPublisherOnce() throws Exception {
    Queue<Integer> seconds = new ConcurrentLinkedQueue<>();
    Publisher reliable = right.publisher("/time", TIME, new Qos(true, false, 100));
    FeedSource.of(left)
        .feed(
            "/time",
            TIME,
            new Qos(false, false, 100),
            true,
            (peer, cdr, superseded) -> seconds.add(Cdr.decode(TIME, cdr).getInt("sec")));
    Await.until("it has two subscriptions", () -> right.graph().announcements().size() == 2);
    Publisher bestEffort = right.publisher("/time", TIME, Qos.SENSOR_DATA);
    for (Publisher publisher : List.of(reliable, bestEffort)) {
      int mark = publisher.equals(reliable) ? -1 : -2;
      Await.until(
          "each publisher is heard",
          () -> {
            publisher.publish(TIME.defaults().with("sec", mark));
            return seconds.contains(mark);
          });
    }

    IntStream.range(0, 50).forEach(i -> reliable.publish(TIME.defaults().with("sec", i)));

    Await.until("the last has come", () -> seconds.contains(49));
    assertThat(seconds.stream().filter(second -> second >= 0))
        .isEqualTo(IntStream.range(0, 50).boxed().toList());
  }

  @Test
  void aPeerOfAnotherTypeIsNamed() {
    right.publisher("/time", INTERFACES.message("std_msgs/Bool"), Qos.DEFAULT);
    Endpoint subscription = left.subscribe("/time", TIME, Qos.DEFAULT, (peer, message) -> {});

    Await.until("the mismatch is seen", () -> subscription.typeMismatch().isPresent());

    assertThat(subscription.typeMismatch().orElseThrow())
        .contains("/time has the type std_msgs/msg/Bool");
    assertThat(subscription.peers()).isEmpty();
  }

  @Test
  void aLayoutThatDiffersFromTheInstalledTypeIsRefused(@TempDir Path folder) throws IOException {
    Files.writeString(
        Files.createDirectory(folder.resolve("msg")).resolve("Bool.msg"), "int32 data");
    MessageLayout other =
        Interfaces.bundled(Distro.JAZZY).withPackage("std_msgs", folder).message("std_msgs/Bool");

    assertThatThrownBy(() -> left.publisher("/flag", other, Qos.DEFAULT))
        .isInstanceOf(TransportException.class)
        .hasMessageContaining("has \"bool data\" where Belay's layout has \"int32 data\"");
  }

  @Test
  void everyInstalledMessageFitsItsDefinition() throws IOException {
    List<String> types = new ArrayList<>();
    for (String prefix : System.getenv("AMENT_PREFIX_PATH").split(":", -1)) {
      for (String pkg :
          List.of("std_msgs", "rcl_interfaces", "example_interfaces", "sensor_msgs", "nav2_msgs")) {
        Path index = Path.of(prefix, "share/ament_index/resource_index/rosidl_interfaces", pkg);
        if (Files.exists(index)) {
          Files.readAllLines(index).stream()
              .filter(file -> file.matches("msg/\\w+\\.msg"))
              .forEach(file -> types.add(pkg + "/" + file.replace(".msg", "")));
        }
      }
    }

    assertThat(types)
        .isNotEmpty()
        .allSatisfy(
            type ->
                assertThatNoException()
                    .isThrownBy(
                        () ->
                            left.publisher("/" + type, INTERFACES.message(type), Qos.DEFAULT)
                                .close()));
  }

  @Test
  void namesThePackageThatIsNotInstalled(@TempDir Path folder) throws IOException {
    Files.writeString(Files.createDirectory(folder.resolve("msg")).resolve("Own.msg"), "int8 a");
    MessageLayout own = INTERFACES.withPackage("my_msgs", folder).message("my_msgs/Own");

    assertThatThrownBy(() -> left.publisher("/own", own, Qos.DEFAULT))
        .isInstanceOf(TransportException.class)
        .hasMessageFindingMatch("install ros-\\w+-my-msgs, or build my_msgs");
  }
}
