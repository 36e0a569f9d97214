package dev.belay.mission.navigator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.WaypointStatus;
import dev.belay.msg.Distro;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.ServerGoal;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NavigatorTest {
  @TempDir Path folder;
  private Stack stack;

  private Stack start(Distro distro, String... parameters) throws IOException {
    stack = new Stack(folder, distro, parameters);
    return stack;
  }

  @AfterEach
  void close() {
    stack.close();
  }

  private static GoalResult.Failed<Message> failure(GoalHandle<Message, Message> goal) {
    return (GoalResult.Failed<Message>) goal.result().join();
  }

  private static Message aborted(GoalHandle<Message, Message> goal) {
    assertThat(failure(goal).reason()).isEqualTo(FailureReason.ABORTED);
    return failure(goal).result().orElseThrow();
  }

  private static double endOf(ServerGoal<Message, Message, Message> drive) {
    return drive.goal().getDouble("path.poses.1.pose.position.x");
  }

  private static Message feedback(GoalHandle<Message, Message> goal, Predicate<Message> wanted) {
    return Stream.generate(() -> goal.nextFeedback().join())
        .filter(wanted)
        .findFirst()
        .orElseThrow();
  }

  private void arrive(GoalHandle<Message, Message> goal, double x) throws InterruptedException {
    var drive = stack.drives.take();
    assertThat(endOf(drive)).isEqualTo(x);
    stack.moveTo(x);
    drive.succeed(stack.blank());
    assertThat(goal.result().join()).isInstanceOf(GoalResult.Succeeded.class);
  }

  @ParameterizedTest
  @EnumSource
  void bothActionsArriveAndTellHowFarItIs(Distro distro) throws Exception {
    start(distro).activated();
    var goal = stack.navigate(3);
    assertThat(
            feedback(goal, told -> told.getDouble("distance_remaining") == 3)
                .getString("current_pose.header.frame_id"))
        .isEqualTo("map");
    stack.moveTo(2.5);
    assertThat(
            feedback(goal, told -> told.getDouble("current_pose.pose.position.x") == 2.5)
                .getDouble("distance_remaining"))
        .isZero();
    arrive(goal, 3);

    var through = stack.navigateThrough(List.of(Stack.pose("map", 4), Stack.pose("base_link", 2)));
    assertThat(through.nextFeedback().join().getInt("number_of_poses_remaining")).isEqualTo(2);
    arrive(through, 5);
    Message result = ((GoalResult.Succeeded<Message>) through.result().join()).result();
    if (distro.compareTo(Distro.KILTED) >= 0) {
      assertThat(result.getMessages("waypoint_statuses"))
          .extracting(pose -> pose.getInt("waypoint_status"))
          .containsExactly(WaypointStatus.COMPLETED, WaypointStatus.COMPLETED);
    }
  }

  @Test
  void itFollowsTheLifecycleAndBeatsWhileItIsActive() throws Exception {
    start(Distro.JAZZY);
    assertThat(stack.state()).isEqualTo("unconfigured");
    assertThat(stack.change("activate")).isFalse();
    assertThat(stack.change("configure")).isTrue();
    assertThat(
            stack
                .call("get_available_transitions", "GetAvailableTransitions", Map.of())
                .join()
                .getMessages("available_transitions"))
        .extracting(step -> step.getString("transition.label"))
        .containsExactly("cleanup", "activate", "shutdown");
    assertThat(stack.heartbeats).isEmpty();

    assertThat(stack.change("activate")).isTrue();
    Message beat = stack.heartbeats.take();
    assertThat(beat.getString("id")).isEqualTo("bt_navigator");
    assertThat(stack.heartbeats.take()).isEqualTo(beat.with("active", true));
    assertThat(stack.change("deactivate")).isTrue();
    stack.until(() -> stack.heartbeats.contains(beat.with("active", false)));
    assertThat(stack.change("cleanup")).isTrue();

    arrive(stack.activated().navigate(1), 1);
    assertThat(stack.change("shutdown")).isTrue();
    assertThat(stack.state()).isEqualTo("finalized");
    stack.until(
        () ->
            stack.events.stream()
                .anyMatch(event -> event.getString("goal_state.label").equals("finalized")));
  }

  @Test
  void theLowestErrorCodeOfTheTreeIsTheResults() throws Exception {
    start(Distro.JAZZY).activated().plannerCode = 208;
    Message noPath = aborted(stack.navigate(1));
    assertThat(noPath.getInt("error_code")).isEqualTo(208);
    assertThat(noPath.getString("error_msg")).contains("ComputePathToPose", "NO_VALID_PATH");

    stack.plannerCode = 0;
    var stuck = stack.navigate(1);
    stack.drives.take().abort(stack.blank().with("error_code", 105));
    assertThat(aborted(stuck).getInt("error_code")).isEqualTo(105);
  }

  @Test
  void aNewGoalTakesOverWithoutAStop() throws Exception {
    var first = start(Distro.JAZZY).activated().navigate(1);
    var drive = stack.drives.take();
    var second = stack.navigate(2);

    assertThat(aborted(first).getInt("error_code")).isZero();
    arrive(second, 2);
    assertThat(drive.cancelRequest().toCompletableFuture()).isNotDone();
  }

  @Test
  void arrivingAtTheOldGoalIsNoSuccessOfTheNewOne() throws Exception {
    Path once =
        start(Distro.JAZZY)
            .activated()
            .tree(
                "trees/once.xml",
                "Once",
                "<Sequence><ComputePathToPose goal='{goal}' path='{path}'/><FollowPath path='{path}'/></Sequence>");
    var first = stack.navigate(Stack.pose("map", 1), once.toString());
    var drive = stack.drives.take();
    var second = stack.navigate(Stack.pose("map", 2), "once.xml");
    aborted(first);

    stack.moveTo(1);
    drive.succeed(stack.blank());

    arrive(second, 2);
  }

  @Test
  void aGoalThatCannotTakeOverLeavesTheRunningOneAlone() throws Exception {
    start(Distro.LYRICAL).activated().tree("trees/other.xml", "Other", Stack.TO_POSE);
    var running = stack.navigate(1);
    running.nextFeedback().join();
    PoseStamped nowhere = Stack.pose("map", Double.NaN);

    assertThat(aborted(stack.navigate(Stack.pose("map", 2), "Other")).getString("error_msg"))
        .contains("cancel it first");
    assertThat(aborted(stack.navigateThrough(List.of(Stack.pose("map", 2)))).getString("error_msg"))
        .contains("cancel it first");
    assertThat(aborted(stack.navigate(Stack.pose("moon", 2), "")).getInt("error_code"))
        .isEqualTo(9002);
    assertThat(aborted(stack.navigate(nowhere, "")).getString("error_msg")).contains("NaN");
    arrive(running, 1);
  }

  @Test
  void aGoalCanNameOnlyTreesOfTheFolders() throws Exception {
    Path outside = start(Distro.LYRICAL).activated().tree("outside.xml", "Outside", Stack.TO_POSE);
    for (String name :
        List.of(
            outside.toString(),
            "../outside.xml",
            folder + "/trees/../outside.xml",
            "Outside",
            "gone.xml")) {
      Message result = aborted(stack.navigate(Stack.pose("map", 1), name));
      assertThat(result.getInt("error_code")).as(name).isEqualTo(9001);
      assertThat(result.getString("error_msg")).contains("bt_search_directories");
    }
    stack.tree("trees/broken.xml", "Broken", "<NoSuchNode/>");
    assertThat(aborted(stack.navigate(Stack.pose("map", 1), "Broken")).getString("error_msg"))
        .contains("NoSuchNode");
    assertThat(stack.drives).isEmpty();

    stack.tree("trees/part.xml", "Part", Stack.TO_POSE);
    stack.tree("trees/whole.xml", "Whole", "<SubTree ID='Part' _autoremap='true'/>");
    arrive(stack.navigate(Stack.pose("map", 1), "Whole"), 1);
    arrive(stack.navigate(Stack.pose("map", 2), folder.resolve("to.xml").toString()), 2);
  }

  @Test
  void aRecoveryJustBeforeTheEndIsInTheFeedback() throws Exception {
    start(Distro.JAZZY).activated();
    stack.tree(
        "trees/late.xml",
        "Late",
        "<Sequence><Sleep msec='1'/><Script code='number_recoveries = 1'/><Sleep msec='1'/><AlwaysFailure/></Sequence>");

    var goal = stack.navigate(Stack.pose("map", 1), "Late");

    aborted(goal);
    assertThat(goal.latestFeedback().orElseThrow().getInt("number_of_recoveries")).isOne();
  }

  @Test
  void aCancelEndsTheGoalOnlyWhenTheControllerHasStopped() throws Exception {
    var goal = start(Distro.JAZZY, "stop_timeout:=100").activated().navigate(1);
    var drive = stack.drives.take();

    var unused = goal.asyncCancel("the test");
    stack.until(() -> stack.node.ros().liveGoals().stream().anyMatch(GoalHandle::isInDoubt));
    assertThat(stack.change("deactivate")).isTrue();
    assertThat(goal.result()).isNotDone();

    drive.canceled(stack.blank());
    assertThat(failure(goal).reason()).isEqualTo(FailureReason.CANCELED);
  }

  @Test
  void aDeactivationWaitsForTheControllerAndThenAborts() throws Exception {
    var goal = start(Distro.JAZZY, "stop_timeout:=60000").activated().navigate(1);
    var drive = stack.drives.take();

    var deactivated = stack.beginChange("deactivate");
    drive.cancelRequest().toCompletableFuture().join();
    assertThat(stack.state()).isEqualTo("deactivating");
    assertThat(goal.result()).isNotDone();

    drive.canceled(stack.blank());
    aborted(goal);
    assertThat(deactivated.join()).isTrue();
  }

  @Test
  void closingTheNodeStopsTheControllerAndTellsTheClient() throws Exception {
    var goal = start(Distro.JAZZY).activated().navigate(1);
    var drive = stack.drives.take();
    drive.cancelRequest().thenRun(() -> drive.canceled(stack.blank()));

    stack.node.close();

    assertThat(drive.state()).isEqualTo(GoalState.CANCELED);
    assertThat(aborted(goal).getString("error_msg")).contains("halted");
  }

  @Test
  void aPoseOnTheTopicIsAGoal() throws Exception {
    start(Distro.JAZZY, "autostart_node:=true").until(() -> stack.state().equals("active"));
    stack.moveTo(0);
    MessageLayout layout = stack.interfaces.message(PoseStamped.TYPE.name());
    Publisher rviz = stack.robot.transport().publisher("/goal_pose", layout, Qos.DEFAULT);

    stack.until(
        () -> {
          rviz.publish(layout.convert(Stack.pose("map", 4)));
          return !stack.drives.isEmpty();
        });

    assertThat(endOf(stack.drives.take())).isEqualTo(4);
  }

  @Test
  void aConfigureFailsForWhatBelayLacksAndCanBeTriedAgain() throws Exception {
    start(Distro.JAZZY, "plugin_lib_names:=[my_nodes]").tree("to.xml", "Main", "<MyCppNode/>");
    assertThat(stack.change("configure")).isFalse();
    assertThat(stack.state()).isEqualTo("unconfigured");

    stack.tree("to.xml", "Main", Stack.TO_POSE);
    arrive(stack.activated().navigate(1), 1);
  }
}
