package dev.belay.it.transport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.NodeRegistry;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeLoader;
import dev.belay.core.TreeOptions;
import dev.belay.it.support.Await;
import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.FastDds;
import dev.belay.it.support.NetworkNamespace;
import dev.belay.it.support.TreeXml;
import dev.belay.msg.Cdr;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.internal.FeedSource;
import dev.belay.ros2.nodes.RosNodes;
import dev.belay.ros2.nodes.TopicReader;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.Transport;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What the topic nodes get from the embedded transport. */
class FeedsTest {
  private static final Interfaces INTERFACES = Interfaces.bundled(Distro.JAZZY);
  private static final MessageLayout INT = INTERFACES.message("std_msgs/msg/Int32");

  private final String key = UUID.randomUUID().toString();
  private final Transport belay = open("belay", key);
  private final Transport robot = open("robot", key);
  private final List<String> heard = new CopyOnWriteArrayList<>();

  private static Transport open(String node, String key) {
    return FastDds.open(node, new Reach.Isolated(key), INTERFACES);
  }

  @AfterEach
  void close() {
    belay.close();
    robot.close();
  }

  private static Message number(int value) {
    return INT.defaults().with("data", value);
  }

  private Endpoint listen(Qos qos, boolean reliableIfOffered) {
    return FeedSource.of(belay)
        .feed(
            "/n",
            INT,
            qos,
            reliableIfOffered,
            (sender, cdr, superseded) ->
                heard.add(Cdr.decode(INT, cdr).get("data") + (superseded ? " superseded" : "")));
  }

  private static long endsOf(Transport viewer, String topic) {
    return viewer.graph().announcements().stream().filter(end -> end.name().equals(topic)).count();
  }

  private static Tree load(RosContext ros, String xml) {
    return new TreeLoader(RosNodes.register(new NodeRegistry(), INTERFACES))
        .loadText(
            TreeXml.document("Main", xml),
            TreeOptions.builder().service(RosContext.class, ros).build());
  }

  @Test
  void allThatALatchedPublisherKeptIsSupersededButTheLast() {
    var history = new Qos(true, true, 10);
    Publisher publisher = robot.publisher("/n", INT, history);
    IntStream.rangeClosed(1, 3).forEach(i -> publisher.publish(number(i)));
    listen(history, false);
    Await.until("the kept messages have come", () -> heard.size() == 3);
    IntStream.rangeClosed(4, 5).forEach(i -> publisher.publish(number(i)));
    Await.until("the new ones have come", () -> heard.size() == 5);

    assertThat(heard).containsExactly("1 superseded", "2 superseded", "3", "4", "5");
  }

  @Test
  void bothKindsOfPublisherInOneProcessAreHeardAndEachMessageOnce() {
    Endpoint feed = listen(TopicReader.ANY_PUBLISHER, true);
    Publisher casual = robot.publisher("/n", INT, Qos.SENSOR_DATA);
    Await.until("they have met", () -> !feed.peers().isEmpty() && !casual.peers().isEmpty());
    assertThat(endsOf(robot, "/n")).as("no reader that it cannot serve").isEqualTo(1);
    Publisher careful = robot.publisher("/n", INT, Qos.DEFAULT);
    Await.until("the reliable reader is there", () -> endsOf(robot, "/n") == 2);

    for (int i = 1; i <= 20; i++) {
      String value = "" + i;
      (i % 2 == 0 ? casual : careful).publish(number(i));
      Await.until(value + " has come", () -> heard.contains(value));
    }

    assertThat(heard).hasSize(20).doesNotHaveDuplicates();
    feed.close();
    Await.until("both readers are gone", () -> endsOf(robot, "/n") == 0);
  }

  @Test
  void aKilledPublisherOfALatchedValueIsMissedWhileItsLeaseStillRuns() {
    try (ChildProcess publisher = ChildProcess.java(Latch.class, key);
        RosContext ros = RosContext.builder(belay, INTERFACES).build();
        Tree tree =
            load(
                ros,
                "<RosReadTopic topic_name='/n' type='std_msgs/Int32' durability='transient_local'"
                    + " error='{error}'/>")) {
      assertThat(tree.run()).isEqualTo(Status.SUCCESS);
      publisher.signal("KILL");

      Await.until("the value is missing", () -> tree.tick() == Status.FAILURE);

      assertThat(tree.blackboard().get("error")).contains("STALE");
      assertThat(endsOf(belay, "/n")).as("DDS still lists the publisher").isEqualTo(1);
    }
  }

  /** Publishes a latched message, and stays. */
  static final class Latch {
    private Latch() {}

    public static void main(String[] arguments) throws IOException {
      open("latch", arguments[0]).publisher("/n", INT, Qos.LATCHED).publish(number(1));
      new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
    }
  }

  @Test
  void aMapOf10MegabytesArrivesUnderTheDefaultQosThoughPacketsAreLost() {
    try (NetworkNamespace host = NetworkNamespace.create()) {
      // Every map loses several of its 150 packets, and discovery loses none.
      host.run(
          "nft 'add table ip loss; add chain ip loss arriving { type filter hook input priority 0; };"
              + " add rule ip loss arriving meta length > 30000 numgen inc mod 23 == 0 drop'");

      host.start(ChildProcess.javaCommand(List.of(), MapReader.class, key), Map.of())
          .await("^SUCCESS");
    }
  }

  /** Publishes a map whenever another wait for it has failed, and prints the result. */
  static final class MapReader {
    private MapReader() {}

    public static void main(String[] arguments) {
      MessageLayout layout = INTERFACES.message("nav_msgs/msg/OccupancyGrid");
      Message map = layout.defaults().with("data", new byte[10_000_000]);
      try (Transport slam = open("slam", arguments[0]);
          RosContext ros = RosContext.builder(open("reader", arguments[0]), INTERFACES).build()) {
        Publisher publisher = slam.publisher("/map", layout, Qos.DEFAULT);
        Tree tree =
            load(
                ros,
                "<RosWaitForMessage topic_name='/map' type='nav_msgs/OccupancyGrid' timeout='2000'/>");
        Status status = Status.FAILURE;
        for (int i = 0; i < 10 && status != Status.SUCCESS; i++) {
          tree.tick();
          publisher.publish(map);
          status = tree.run();
        }
        System.out.println(status);
      }
    }
  }
}
