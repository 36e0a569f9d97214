package dev.belay.mission.status;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.NodeRegistry;
import dev.belay.core.Tree;
import dev.belay.core.TreeLoader;
import dev.belay.core.TreeOptions;
import dev.belay.mission.operator.BelayStatus;
import dev.belay.mission.operator.MissionStatus.State;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Qos;
import dev.belay.sim.kit.InMemoryNetwork;
import dev.belay.sim.kit.ManualClock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The status of a node, in virtual time. */
class StatusPublisherTest {
  private static final Interfaces JAZZY = Interfaces.bundled(Distro.JAZZY);

  private final ManualClock clock = new ManualClock();
  private final InMemoryNetwork network = new InMemoryNetwork(clock);
  private final RosContext ros =
      RosContext.builder(network.join(new NodeName("/robot1", "belay")), JAZZY)
          .scheduler(clock)
          .closeAtExit(false)
          .build();
  private final StatusPublisher publisher = new StatusPublisher(ros, this::status);
  private final Roster roster = new Roster(ros, publisher::changed);
  private final List<Message> heard = new ArrayList<>();
  private List<BelayStatus.Doubt> doubts = List.of();
  private BelayStatus.Server server =
      new BelayStatus.Server("/robot1/bt_execution", 3, false, Optional.empty(), Optional.empty());
  private int built;

  private BelayStatus status() {
    built++;
    return new BelayStatus(
        "/robot1/belay",
        Map.of(BelayStatus.Service.PAUSE, "/hold"),
        roster.missions(),
        doubts,
        Optional.of(server),
        false);
  }

  private Endpoint listen() {
    return network
        .join("aggregator")
        .subscribe(
            "/diagnostics",
            JAZZY.message("diagnostic_msgs/msg/DiagnosticArray"),
            Qos.DEFAULT,
            (peer, message) -> heard.add(message));
  }

  /** Each entry of the next report, as its level and message. */
  private List<String> verdicts() {
    int before = heard.size();
    clock.advanceUntil(() -> heard.size() > before, ofSeconds(2));
    return heard.get(before).getMessages("status").stream()
        .map(entry -> entry.getInt("level") + " " + entry.getString("message"))
        .toList();
  }

  private Map<String, String> missionValues() {
    return heard.get(heard.size() - 1).getMessage("status[0]").getMessages("values").stream()
        .collect(
            Collectors.toMap(value -> value.getString("key"), value -> value.getString("value")));
  }

  private Tree follow(String root) {
    Tree tree =
        new TreeLoader(new NodeRegistry())
            .loadText(
                "<root BTCPP_format='4'><BehaviorTree ID='Main'>" + root + "</BehaviorTree></root>",
                TreeOptions.builder().clock(clock).build());
    roster.add("Main").follow(tree);
    return tree;
  }

  @BeforeEach
  void start() {
    publisher.start();
  }

  @Test
  void itReportsEachSecondAndAtMostTenTimesASecondAndOnlyToSubscribers() {
    publisher.changed();
    clock.advance(ofSeconds(10));
    assertThat(built).isZero();

    Endpoint subscription = listen();
    clock.advance(ofMillis(4500));
    assertThat(heard).hasSize(5);
    assertThat(heard.get(0).getMessages("status"))
        .extracting(entry -> entry.getString("name"))
        .containsExactly("robot1/belay: Missions", "robot1/belay: Goals", "robot1/belay: Trees");

    publisher.changed();
    clock.advance(ofMillis(1));
    assertThat(heard).hasSize(6);
    for (int i = 0; i < 1000; i++) {
      publisher.changed();
      clock.advance(ofMillis(1));
    }
    assertThat(heard).hasSize(16);

    subscription.close();
    clock.advance(ofSeconds(2));
    int atTheEnd = built;
    clock.advance(ofSeconds(10));
    assertThat(built).isEqualTo(atTheEnd);
  }

  @Test
  void aMissionIsShownWithItsLeavesUntilItsTicksStop() {
    listen();
    assertThat(verdicts()).containsExactly("0 idle", "0 no goal is in doubt", "0 3 in service");
    try (Tree tree =
        follow("<Parallel><Sleep name='a' msec='150'/><Sleep name='b' msec='99000'/></Parallel>")) {
      tree.tick();
      assertThat(verdicts()).startsWith("0 Main (1) RUNNING: a, b");
      clock.advance(ofMillis(200));
      tree.tick();
      assertThat(verdicts()).startsWith("0 Main (1) RUNNING: b");
      assertThat(missionValues())
          .containsEntry("state", "RUNNING")
          .containsEntry("running leaves", "b");

      var unused = tree.pause();
      tree.tick();
      assertThat(verdicts()).startsWith("1 Main (1) PAUSED: b");

      clock.advance(ros.lease());
      assertThat(verdicts()).startsWith("2 Main (1) STUCK: a tick has not returned");
    }
  }

  @Test
  void whatNeedsAnOperatorIsAnError() {
    listen();
    server =
        new BelayStatus.Server("/run", 3, true, Optional.empty(), Optional.of("a.xml:3: error"));
    doubts = List.of(new BelayStatus.Doubt("01", "a plan may still be running", false));
    assertThat(verdicts())
        .containsExactly(
            "1 paused",
            "1 a plan may still be running",
            "1 3 in service; the last reload was refused: a.xml:3: error");

    server =
        new BelayStatus.Server(
            "/run", 3, true, Optional.of("the cleanup failed"), Optional.empty());
    doubts = List.of(new BelayStatus.Doubt("02", "a drive may still be running", true));
    assertThat(verdicts())
        .startsWith("2 held: the cleanup failed", "2 a drive may still be running");
    assertThat(missionValues()).containsEntry("state", "HELD");
  }

  @Test
  void aStatusIsBoundedAndSurvivesItsText() {
    listen();
    String wild = "\0\"\n" + "\uD83E\uDD16".repeat(100_000);
    for (int i = 0; i < 1000; i++) {
      roster.add(wild).show(State.ABORTED, wild);
    }
    try (Tree tree =
        follow(
            "<Parallel>"
                + ("<Sleep msec='9000' name='" + "n".repeat(300) + "'/>").repeat(500)
                + "</Parallel>")) {
      tree.tick();

      assertThat(verdicts().get(0)).endsWith("and 484 more");
      String json = status().toJson();
      assertThat(json.length()).isLessThan(16_000);
      assertThat(BelayStatus.fromJson(new String(json.getBytes(UTF_8), UTF_8))).isEqualTo(status());
      assertThatThrownBy(() -> BelayStatus.fromJson(json.replace("\"version\":1", "\"version\":2")))
          .hasMessageContaining("version 2");
    }
  }
}
