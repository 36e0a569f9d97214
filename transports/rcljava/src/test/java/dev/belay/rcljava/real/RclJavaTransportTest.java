package dev.belay.rcljava.real;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.time.SteadyClock;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.graph.Survey;
import dev.belay.ros2.transport.Announcement;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.RosGraph;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is particular to rcljava, on the real one. It uses only types that rcljava itself needs. */
class RclJavaTransportTest {
  private static final MessageLayout TIME = Sourced.INTERFACES.message("builtin_interfaces/Time");
  private static final ServiceLayout CANCEL = Sourced.INTERFACES.service("action_msgs/CancelGoal");

  private final Reach reach = Reach.Isolated.fresh();
  private final Transport left = Sourced.open("left", reach);
  private final Transport right = Sourced.open("right", reach);
  private final BlockingQueue<Message> heard = new LinkedBlockingQueue<>();

  @AfterEach
  void close() {
    left.close();
    right.close();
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
    MessageLayout layout = Sourced.INTERFACES.message(type);
    Message message = layout.convert(fields);
    left.publisher("/" + type, layout, Qos.LATCHED).publish(message);
    right.subscribe("/" + type, layout, Qos.LATCHED, (peer, got) -> heard.add(got));
    assertThat(heard.poll(30, SECONDS)).isEqualTo(message);
  }

  @Test
  void theGraphShowsPublishersAndWhichActionIsOfALifecycleNode() throws Exception {
    right.publisher("/right/transition_event", TIME, Qos.DEFAULT);
    right.publisher("/spin/_action/status", TIME, Qos.LATCHED);
    left.publisher("/own/_action/status", TIME, Qos.LATCHED);
    awaitPeer(left.subscribe("/spin/_action/status", TIME, Qos.LATCHED, (peer, status) -> {}));

    assertThat(Survey.of(left.graph(), SteadyClock.system(), Duration.ofSeconds(30)).endpoints())
        .extracting(Announcement::name)
        .containsExactlyInAnyOrder("/right/transition_event", "/spin/_action/status");
    assertThat(left.graph().hostOf(Peer.ANONYMOUS, "/spin/_action/send_goal"))
        .isEqualTo(new RosGraph.Host.Lifecycle("/right"));
    assertThat(left.graph().hostOf(Peer.ANONYMOUS, "/own/_action/send_goal"))
        .isEqualTo(new RosGraph.Host.Plain());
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
  void refusesWhatRclJavaWouldSendCorrupted() {
    MessageLayout named = Sourced.INTERFACES.message("rcl_interfaces/Parameter");
    Publisher publisher = left.publisher("/named", named, Qos.DEFAULT);

    assertThatThrownBy(() -> publisher.publish(named.defaults().with("name", "🤖")))
        .isInstanceOf(TransportException.class)
        .hasMessageContaining("emoji");
    assertThatThrownBy(() -> publisher.publish(TIME.defaults()))
        .isInstanceOf(TransportException.class)
        .hasMessageContaining("expected a rcl_interfaces/msg/Parameter");
  }

  @Test
  void aLogLineLosesOnlyItsEmoji() throws Exception {
    MessageLayout log = Sourced.INTERFACES.message("rcl_interfaces/Log");
    left.publisher("/log", log, Qos.LATCHED).publish(log.defaults().with("msg", "a 🤖 b"));
    right.subscribe("/log", log, Qos.LATCHED, (peer, line) -> heard.add(line));

    assertThat(heard.poll(30, SECONDS).getString("msg")).isEqualTo("a \uFFFD b");
  }

  @Test
  void namesThePackageThatHasNoClasses(@TempDir Path folder) throws IOException {
    Files.writeString(Files.createDirectory(folder.resolve("msg")).resolve("Own.msg"), "int8 a");
    MessageLayout own = Sourced.INTERFACES.withPackage("my_msgs", folder).message("my_msgs/Own");

    assertThat(left.whyUnsupported(own).orElseThrow()).contains("build my_msgs from source");
    assertThat(left.whyUnsupported(TIME)).isEmpty();
    assertThatThrownBy(() -> left.publisher("/own", own, Qos.DEFAULT))
        .isInstanceOf(TransportException.class);
  }
}
