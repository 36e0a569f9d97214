package dev.belay.it.transport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.it.support.Await;
import dev.belay.it.support.ChildProcess;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.ServiceClient;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TransportProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Paths leave native memory flat, on the transport that {@code -Dbelay.transport} names. */
@EnabledIfSystemProperty(named = "belay.transport", matches = ".+")
class NativeMemoryTest {
  private static final int PATHS = 20_000;

  /** About 200 bytes for each path. */
  private static final long MOST_KILOBYTES = 4_096;

  @Test
  @Timeout(value = 15, unit = TimeUnit.MINUTES)
  void twentyThousandPathsLeaveItFlat() {
    // With a heap that is resident from the start, all growth is native.
    List<String> options = List.of("-Xms64m", "-Xmx64m", "-XX:+AlwaysPreTouch");
    List<String> command =
        ChildProcess.javaCommand(options, Sender.class, System.getProperty("belay.transport"));
    try (ChildProcess sender = ChildProcess.start(command, System.getenv())) {
      for (int sent = 1_000; sent <= PATHS; sent += 1_000) {
        sender.await("^sent " + sent + "$");
      }
      long grown = Long.parseLong(sender.await("^grew (\\S+) kB").group(1));
      System.out.println(PATHS + " paths grew native memory by " + grown + " kB");

      assertThat(grown).isLessThan(MOST_KILOBYTES);
    }
  }

  /** Sends each path on a topic, in a goal and in a reply, to a second node of its own process. */
  static final class Sender {
    private Sender() {}

    public static void main(String[] arguments) throws Exception {
      Interfaces types = Interfaces.resolve(List.of(), null, System.getenv());
      MessageLayout layout = types.message("nav_msgs/Path");
      ServiceLayout follow = types.action("nav2_msgs/action/FollowPath").sendGoal();
      ServiceLayout plan = types.service("nav_msgs/GetPlan");
      Message path =
          layout.convert(
              Map.of(
                  "poses", Collections.nCopies(50, Map.of("header", Map.of("frame_id", "map")))));
      Message goal = follow.request().defaults().with("goal.path", path);
      Message planned = plan.response().defaults().with("plan", path);
      Reach reach = Reach.Isolated.fresh();
      Function<String, Transport> open =
          node ->
              TransportProvider.named(arguments[0])
                  .open(new TransportOptions(NodeName.of(node), reach, types, System.getenv()));
      BlockingQueue<Message> arrived = new LinkedBlockingQueue<>();
      try (Transport near = open.apply("near");
          Transport far = open.apply("far")) {
        Endpoint subscription =
            far.subscribe("/path", layout, Qos.DEFAULT, (peer, got) -> arrived.add(got));
        far.serve(
            "/follow",
            follow,
            (request, reply) -> {
              arrived.add(request.getMessage("goal.path"));
              reply.accept(follow.response().defaults());
            });
        far.serve("/plan", plan, (request, reply) -> reply.accept(planned));
        Publisher publisher = near.publisher("/path", layout, Qos.DEFAULT);
        ServiceClient follower = near.client("/follow", follow);
        ServiceClient planner = near.client("/plan", plan);
        Await.until(
            "all are matched",
            () ->
                Stream.of(subscription, publisher, follower, planner)
                    .noneMatch(end -> end.peers().isEmpty()));

        long before = 0;
        for (int sent = -2_000; sent <= PATHS; sent++) {
          publisher.publish(path);
          follower.call(goal, (peer, reply) -> {}).forget();
          ServiceClient.Call call =
              planner.call(
                  plan.request().defaults(),
                  (peer, reply) -> arrived.add(reply.getMessage("plan")));
          for (int way = 0; way < 3; way++) {
            assertThat(arrived.poll(30, TimeUnit.SECONDS)).isEqualTo(path);
          }
          call.forget();
          before = sent == 0 ? residentKilobytes() : before;
          if (sent % 1_000 == 0) {
            System.out.println("sent " + sent);
          }
        }
        System.out.println("grew " + (residentKilobytes() - before) + " kB");
      }
    }

    private static long residentKilobytes() throws IOException {
      return Long.parseLong(
          Files.readString(Path.of("/proc/self/status"))
              .replaceFirst("(?s).*RssAnon:\\s*(\\d+).*", "$1"));
    }
  }
}
