package dev.belay.ros2.supervision;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.msg.Cdr;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.Guard;
import dev.belay.ros2.action.LeftoverStore;
import dev.belay.ros2.action.SendOptions;
import dev.belay.ros2.action.StopMessage;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Origin;
import dev.belay.ros2.transport.Reach;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LeftoverFileTest {
  @TempDir Path home;
  private Instant now = Instant.parse("2030-01-01T00:00:00Z");

  private LeftoverFile file(String node, String domain) {
    var origin =
        new Origin(
            "fastdds",
            new Reach.Graph(),
            Map.of("ROS_HOME", home.toString(), "ROS_DOMAIN_ID", domain));
    return new LeftoverFile(origin, NodeName.of(node), () -> now);
  }

  private LeftoverFile file() {
    return file("belay", "");
  }

  private static Guard.Orphan goal(int number) {
    return new Guard.Orphan(
        "/nav",
        new GoalId(0, number),
        SendOptions.stoppingWithin(ofSeconds(3)),
        ofSeconds(2),
        Set.of());
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(home)) {
      return all.filter(Files::isRegularFile).toList();
    }
  }

  private Path leave(int number) throws IOException {
    try (LeftoverFile run = file()) {
      run.keep(goal(number));
    }
    return files().get(0);
  }

  private static List<Long> numbers(List<LeftoverStore.Leftover> leftovers) {
    return leftovers.stream().map(leftover -> leftover.goal().id().low()).toList();
  }

  @Test
  void onlyTheSameNodeAndDomainTakeOverAndOnlyWhenTheRunIsOver() {
    LeftoverFile first = file();
    Stream.of(1, 2, 3).map(LeftoverFileTest::goal).forEach(first::keep);
    first.drop(goal(1).id());
    first.demote(goal(2).id());
    assertThat(file().takeOver()).isEmpty();
    first.close();
    now = now.plusSeconds(4);

    assertThat(file("other", "").takeOver()).isEmpty();
    assertThat(file("belay", "7").takeOver()).isEmpty();
    List<LeftoverStore.Leftover> leftovers = file("belay", "0").takeOver();

    assertThat(numbers(leftovers)).containsExactly(2L, 3L);
    assertThat(leftovers).extracting(LeftoverStore.Leftover::dormant).containsExactly(true, false);
    assertThat(leftovers.get(1).age()).isEqualTo(ofSeconds(4));
  }

  @Test
  void version1IsRead() throws IOException {
    Files.writeString(
        leave(1),
        """
        {"belay_leftovers":1,"node":"/belay in domain 0"}
        {"live":{"id":"00000000000000000000000000000009","action":"/navigate_to_pose","lease_ms":2000,\
        "discovery_timeout_ms":5000,"server_timeout_ms":5000,"stop_timeout_ms":3000,"moves_robot":true,\
        "inner_actions":["/follow_path"],"sibling_actions":[],"spared":[],"stop_messages":[{"topic":"/stop",\
        "type":"std_msgs/msg/String","definitions":{"std_msgs/msg/String":"string data\\n"},\
        "cdr":"AAEAAAUAAABzdG9wAA=="}]},"at_ms":1893456000000}
        {"live":{"id":"0000000000000000000000000000000a","act""");

    assertThat(file().takeOver())
        .singleElement()
        .satisfies(
            leftover -> {
              SendOptions options = leftover.goal().options();
              StopMessage stop = options.stopMessages().get(0);
              assertThat(options.innerActions().actions()).containsExactly("/follow_path");
              assertThat(Cdr.decode(stop.schema().layout(), stop.cdr()).getString("data"))
                  .isEqualTo("stop");
            });
  }

  @Test
  void aDamagedLineLosesNoOtherGoal() throws IOException {
    Path path = leave(1);
    Files.writeString(path, Files.readString(path).replaceFirst("\n", "\n\0\0\0\n"));

    assertThat(numbers(file().takeOver())).containsExactly(1L);
  }

  @Test
  void aLaterVersionIsLeftAlone() throws IOException {
    Path path = Files.writeString(leave(1), "{\"belay_leftovers\":2}\n");

    assertThat(file().takeOver()).isEmpty();
    assertThat(path).exists();
  }

  @Test
  void aDormantGoalExpiresAndALiveOneDoesNot() {
    try (LeftoverFile run = file()) {
      run.keep(goal(1));
      run.keep(goal(2));
      run.demote(goal(1).id());
    }
    now = now.plus(Duration.ofDays(8));

    assertThat(numbers(file().takeOver())).containsExactly(2L);
  }

  @Test
  void aLongRunKeepsItsFileSmallAndACleanEndLeavesNone() throws IOException {
    try (LeftoverFile run = file()) {
      Thread.currentThread().interrupt();
      for (int number = 1; number <= 10_000; number++) {
        run.keep(goal(number));
        run.drop(goal(number).id());
      }
      run.keep(goal(77));
      assertThat(Thread.interrupted()).isTrue();
      assertThat(files())
          .singleElement()
          .satisfies(
              path ->
                  assertThat(path)
                      .content()
                      .hasSizeLessThan(300_000)
                      .contains(goal(77).id().toString()));
      run.drop(goal(77).id());
    }

    assertThat(files()).isEmpty();
  }
}
