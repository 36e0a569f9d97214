package dev.belay.it.ros;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** {@code belay check --live}. */
class LiveCheckOnNav2 extends OnNav2 {
  private static final List<String> ACTIONS =
      List.of("compute_path_to_pose", "follow_path", "spin", "wait", "backup");
  private static final List<String> SERVICES =
      List.of("clear_entirely_global_costmap", "clear_entirely_local_costmap");

  @Test
  void anActiveNav2HasAllThatTheDefaultTreeNeeds() {
    String output = check(SourcedRos.defaultTree(), 0);

    for (String action : ACTIONS) {
      assertLine(output, action, "found", "active", "type fits");
    }
    for (String service : SERVICES) {
      assertLine(output, service, "found", "type fits");
    }
    if (!SourcedRos.isHumble()) {
      // A selector does without its topic.
      assertLine(output, "controller_selector", "not found");
    }
  }

  @Test
  void aPausedNav2IsFoundButNotActive() {
    robot.nav2().pause();

    String output = check(SourcedRos.defaultTree(), 1);

    for (String action : ACTIONS) {
      assertLine(output, action, "found", "not active");
    }
    robot.nav2().resume();
  }

  @Test
  void whatIsMissingOrOfAnotherTypeIsNamed() {
    Path tree =
        robot.tree(
            Trees.sequence(
                "<GoalReached goal='0;0;0'/>",
                "<GoalReached goal='0;0;0' robot_base_frame='trailer'/>",
                "<RosReadTopic topic_name='odom' type='std_msgs/msg/String'/>",
                "<Spin action_name='pirouette'/>"));

    String output = check(tree, 1);

    assertLine(output, "base_link", "found");
    assertLine(output, "trailer", "not found");
    assertLine(output, "odom", "type does not fit");
    assertLine(output, "pirouette", "not found");
  }

  private String check(Path tree, int status) {
    String output = robot.belay("check", tree, "--live", "--set", "goal=1;0;0").expectExit(status);
    base.assertUntouched();
    return output;
  }

  /** Some line has the name and all the phrases, none of them after a "not". */
  private static void assertLine(String output, String name, String... phrases) {
    StringBuilder regex = new StringBuilder("(?m)^(?=.*\\b" + name + "\\b)");
    for (String phrase : phrases) {
      regex.append("(?=.*(?<!not )\\b").append(phrase).append("\\b)");
    }
    assertThat(output)
        .as("a line on %s with %s", name, List.of(phrases))
        .containsPattern(Pattern.compile(regex.toString()));
  }
}
