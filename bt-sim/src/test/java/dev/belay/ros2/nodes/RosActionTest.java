package dev.belay.ros2.nodes;

import static dev.belay.core.Status.FAILURE;
import static dev.belay.core.Status.RUNNING;
import static dev.belay.core.Status.SUCCESS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.TreeDocument;
import dev.belay.core.TreeLoader;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.ComputePathToPose;
import dev.belay.interfaces.nav2_msgs.NavigateThroughPoses;
import dev.belay.msg.ActionType;
import dev.belay.ros2.action.GoalState;
import dev.belay.sim.kit.ScriptedServer;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RosActionTest extends NodeBench {
  private static final String FIBONACCI =
      "<RosAction action_name='fib' type='example_interfaces/Fibonacci' error='{error}' error_msg='{why}' %s/>";
  private static final String ROUTE =
      "<RosAction action_name='route' type='nav2_msgs/action/NavigateThroughPoses' %s/>";

  private final ScriptedServer<Fibonacci.Goal, Fibonacci.Feedback, Fibonacci.Result> server =
      bench.server(Fibonacci.TYPE, "/fib");

  @Test
  void carriesGoalFeedbackAndResultInPorts() {
    server
        .script()
        .feedbackEvery(Duration.ofMillis(20), new Fibonacci.Feedback(List.of(0, 1)))
        .succeedAfter(Duration.ofMillis(500), new Fibonacci.Result(List.of(0, 1, 1, 2)));
    load(
        FIBONACCI.formatted(
            "goal.order='10' feedback.sequence='{so_far}' result='{whole}' result.sequence.3='{last}'"));

    assertThat(tickFor(300)).isEqualTo(RUNNING);
    assertThat(server.goal(0).goal().order()).isEqualTo(10);
    assertThat(entry("so_far")).isEqualTo(List.of(0, 1));
    assertThat(tickFor(1000)).isEqualTo(SUCCESS);
    assertThat(entry("last")).isEqualTo(2);
    assertThat(tree.blackboard().get("whole", Fibonacci.Result.class))
        .contains(new Fibonacci.Result(List.of(0, 1, 1, 2)));
  }

  @Test
  void fieldsGoOnTopOfTheWholeInTheOrderOfTheirIndexes() {
    var route = bench.server(NavigateThroughPoses.TYPE, "/route");
    route.script().succeedAfter(Duration.ofMillis(50));
    StringBuilder ports = new StringBuilder("goal.poses.0.header.frame_id='odom' ");
    for (int i = 11; i > 0; i--) {
      ports.append("goal.poses.%d='%d;0;0' ".formatted(i, i));
    }
    load(ROUTE.formatted(ports + "goal='{base}'"));
    tree.blackboard()
        .set(
            "base",
            NavigateThroughPoses.Goal.builder()
                .behaviorTree("b")
                .poses(PoseStamped.builder().build())
                .build());

    tickFor(300);

    NavigateThroughPoses.Goal goal = route.goal(0).goal();
    assertThat(goal.behaviorTree()).isEqualTo("b");
    assertThat(goal.poses().get(0).header().frameId()).isEqualTo("odom");
    assertThat(goal.poses())
        .extracting(pose -> (int) pose.pose().position().x())
        .containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11);
  }

  @Test
  void anAbortedGoalsResultIsWritten() {
    server.script().abortAfter(Duration.ofMillis(50), new Fibonacci.Result(List.of(7)));
    load(FIBONACCI.formatted("result.sequence='{answer}'"));

    assertThat(tickFor(1000)).isEqualTo(FAILURE);
    assertThat(entry("error")).isEqualTo("ABORTED");
    assertThat(entry("answer")).isEqualTo(List.of(7));
  }

  @Test
  void aHaltedNodeCancelsAndWritesNoResult() {
    server.script().runForever();
    load(FIBONACCI.formatted("result='{answer}'"));
    tickFor(300);

    tree.halt();
    pass(1000);

    assertThat(server.goal(0).state()).isEqualTo(GoalState.CANCELED);
    assertThat(entry("answer")).isNull();
  }

  @Test
  void aResultThatLacksAnElementFailsAndWritesNothing() {
    server.script().succeedAfter(Duration.ofMillis(50), new Fibonacci.Result(List.of(7)));
    load(FIBONACCI.formatted("result.sequence.0='{a}' result.sequence.1='{b}'"));

    assertThat(tickFor(1000)).isEqualTo(FAILURE);
    assertThat(entry("a")).isNull();
    assertThat(entry("why")).asString().contains("result.sequence.1");
  }

  @ParameterizedTest
  @CsvSource({
    "1.5, expected int32",
    "3000000000, out of range",
    "ten, expected int32",
    ", has no value"
  })
  void aKeyThatDoesNotFitIsAnInvalidGoal(String value, String cause) {
    load(FIBONACCI.formatted("goal.order='{order}'"));
    if (value != null) {
      tree.blackboard().set("order", value);
    }

    assertThat(tree.tick()).isEqualTo(FAILURE);
    pass(1000);
    assertThat(entry("error")).isEqualTo("INVALID_GOAL");
    assertThat(entry("why")).asString().contains("goal.order", cause);
    assertThat(server.goals()).isEmpty();
  }

  @Test
  void mistakesAreFoundAtLoad() {
    assertRefused(
        FIBONACCI.formatted("goal.ordr='1' result.sequnce='{x}' feedback.x='{y}'"),
        "did you mean \"order\"?",
        "did you mean \"sequence\"?",
        "its fields are sequence");
    assertRefused(FIBONACCI.formatted("goal.order='1.5'"), "port \"goal.order\"", "expected int32");
    assertRefused(FIBONACCI.formatted("goal='{order:1}'"), "json:");
    assertRefused(FIBONACCI.formatted("gaol.order='1'"), "gaol.order");

    assertRefused(ROUTE.formatted("goal.poses.1='0;0;0'"), "no element 1");
    assertRefused(
        "<RosAction action_name='a' type='example_interfaces/Fibonaci'/>",
        "did you mean \"Fibonacci\"?");
    assertRefused("<RosAction action_name='a' type='{type}'/>", "type cannot be a {key}");
    assertRefused("<RosAction action_name='a'/>", "type");
    assertRefused("<RosAction type='example_interfaces/Fibonacci'/>", "action_name");
  }

  @Test
  void aFirstValueThatDoesNotFitIsFoundAtLoadUnlessItIsYetToCome() {
    TreeDocument document =
        new TreeLoader(registry)
            .readText(
                "<root><BehaviorTree>%s</BehaviorTree></root>"
                    .formatted(FIBONACCI.formatted("goal.order='{order}'")));

    assertThat(document.check(bench.options().setLiteral("order", "1,5").build()))
        .singleElement()
        .asString()
        .contains("error", "{order}", "expected int32");
    assertThat(document.check(bench.options().setLiteral("order", "").build())).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "NavigateToPose | goal.pose='nan;0;0' | \"field \"\"pose.pose\"\": has a pose with NaN\"",
        "NavigateToPose | goal.pose='0;map;1;0;0;0;0;0;0' | zero quaternion",
        "NavigateToPose | goal.pose.pose.position.x='1' | no frame",
        "NavigateToPose | goal.behavior_tree='b' | no frame",
        "DockRobot | goal.dock_pose.pose.position.x='0' | no frame",
        "NavigateThroughPoses | goal='json:{poses: [{}]}' | no frame",
        "FollowPath | goal.path='0;0;0; 1;inf;0' | path.poses.1.pose",
      })
  void aPoseThatIsNoPlaceIsAnInvalidGoal(String type, String ports, String cause) {
    var target = bench.server(ActionType.dynamic("nav2_msgs/action/" + type), "/go");
    load(
        "<RosAction action_name='go' type='nav2_msgs/%s' error='{error}' error_msg='{why}' %s/>"
            .formatted(type, ports));

    assertThat(tickFor(1000)).isEqualTo(FAILURE);
    assertThat(entry("error")).isEqualTo("INVALID_GOAL");
    assertThat(entry("why")).asString().contains(cause);
    assertThat(tree.diagnostics()).singleElement().asString().contains("warning", cause);
    assertThat(target.goals()).isEmpty();
  }

  @Test
  void aPoseThatTheGoalDoesNotUseNeedsNoFrame() {
    var planner = bench.server(ComputePathToPose.TYPE, "/plan");
    planner.script().succeedAfter(Duration.ofMillis(50));
    load("<RosAction action_name='plan' type='nav2_msgs/ComputePathToPose' goal.goal='1;0;0'/>");

    assertThat(tickFor(1000)).isEqualTo(SUCCESS);
  }
}
