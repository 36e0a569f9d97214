package dev.belay.it.cli;

import static dev.belay.it.support.Installed.ENDLESS;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree;
import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree.Feedback;
import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree.Goal;
import dev.belay.interfaces.btcpp_ros2_interfaces.ExecuteTree.Result;
import dev.belay.interfaces.btcpp_ros2_interfaces.NodeStatus;
import dev.belay.it.support.Await;
import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.Installed;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.ActionClient;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.action.HaltOutcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code belay serve} between a client in this JVM and {@code belay sim}. */
class ServeIT {
  @RegisterExtension final Installed installed = new Installed();
  @TempDir Path folder;

  private RosContext ros;
  private ActionClient<Goal, Feedback, Result> client;

  @BeforeEach
  void connect() throws IOException {
    Installed.tree(folder.resolve("Turn.xml"), ENDLESS);
    ros = installed.join("operator").stopTimeout(ofSeconds(20)).build();
    client = ros.actionClient(ExecuteTree.TYPE, "bt_execution");
  }

  @AfterEach
  void disconnect() {
    ros.close();
  }

  private ChildProcess serve(Object... options) {
    ChildProcess server = installed.belay(installed.joining("serve", folder), List.of(options));
    server.await("Serving .* on /bt_execution");
    return server;
  }

  private GoalHandle<Feedback, Result> send(String tree, String payload) {
    return client.asyncSendGoal(new Goal(tree, payload));
  }

  private static GoalResult<Result> ending(GoalHandle<Feedback, Result> goal) {
    Await.until("the mission has ended", () -> goal.resultNow().isPresent());
    return goal.resultNow().orElseThrow();
  }

  private static Result failure(GoalHandle<Feedback, Result> goal, FailureReason reason) {
    var failed = (GoalResult.Failed<Result>) ending(goal);
    assertThat(failed.reason()).as(failed.message()).isEqualTo(reason);
    return failed.result().orElse(null);
  }

  @Test
  void eachGoalGetsAFreshInstanceOfATreeThatWasLoadedAtTheStart() throws IOException {
    Installed.tree(
        folder.resolve("Once.xml"),
        "<Sequence><Script code='runs := runs .. payload'/><SubTree ID='Judge' _autoremap='true'/></Sequence>");
    Installed.tree(folder.resolve("Judge.xml"), "<ScriptCondition code=\"runs == 'a-yes'\"/>");
    Path broken = Installed.tree(folder.resolve("Broken.xml"), "<Script code='a := missing'/>");
    serve("--set", "runs=a-");
    Path late = Installed.tree(folder.resolve("Late.xml"), "<AlwaysSuccess/>");

    for (int i = 0; i < 2; i++) {
      assertThat(ending(send("Once", "yes")))
          .isEqualTo(
              new GoalResult.Succeeded<>(
                  new Result(new NodeStatus(NodeStatus.SUCCESS), "the tree ended with SUCCESS")));
    }
    assertThat(failure(send("Once", "no"), FailureReason.ABORTED).nodeStatus().status())
        .isEqualTo(NodeStatus.FAILURE);
    assertThat(failure(send("Broken", ""), FailureReason.ABORTED).returnMessage())
        .startsWith(broken + ":3");
    for (String target : List.of("Late", late.toString(), Files.readString(late), "")) {
      assertThat(failure(send(target, ""), FailureReason.ABORTED).returnMessage())
          .startsWith("there is no tree");
    }
  }

  @Test
  void theClientGetsTheValueOrTheNodeThatFailed() throws IOException {
    Installed.tree(folder.resolve("Echo.xml"), "<Script code='result := payload.item'/>");
    Path fails =
        Installed.tree(
            folder.resolve("Fails.xml"),
            "<ScriptCondition name='known' code='result := 1; payload == 2'/>");
    serve();

    String big = "x".repeat(1_000_000);
    Map.of(
            "\"two\\nlines\"",
            "two\nlines",
            "{\"id\": \"07\", \"n\": [1, true]}",
            "{\"id\":\"07\",\"n\":[1,true]}",
            "\"a\\u0000b\"",
            "a\\u0000b",
            '"' + big + '"',
            big,
            '"' + big + "x\"",
            "the tree ended with SUCCESS, but the result cannot be returned: it is longer than 1000000 characters")
        .forEach(
            (item, message) ->
                assertThat(ending(send("Echo", "{\"item\": " + item + "}")))
                    .isEqualTo(
                        new GoalResult.Succeeded<>(
                            new Result(new NodeStatus(NodeStatus.SUCCESS), message))));
    assertThat(failure(send("Fails", "1"), FailureReason.ABORTED).returnMessage())
        .isEqualTo(
            "the tree ended with FAILURE: %s:3: known: \"result := 1; payload == 2\" is false",
            fails);
  }

  @Test
  void aPayloadIsReadAsItsPortsTypeOrAsJson() throws IOException {
    Installed.tree(folder.resolve("Go.xml"), "<NavigateToPose goal='{payload}'/>");
    Installed.tree(
        folder.resolve("Wait.xml"),
        "<ForEach items='{payload.pauses}' item='{ms}'><Sleep msec='{ms}'/></ForEach>");
    serve();

    assertThat(ending(send("Wait", "{\"pauses\": [1, 2]}")))
        .isInstanceOf(GoalResult.Succeeded.class);
    assertThat(failure(send("Wait", "{\"pauses\": [1, 2"), FailureReason.ABORTED).returnMessage())
        .contains("JSON at line 1", "it ends too soon");
    assertThat(failure(send("Go", "1;0"), FailureReason.ABORTED).returnMessage())
        .contains("x;y;yaw");
    assertThat(failure(send("Go", ""), FailureReason.ABORTED).returnMessage())
        .contains("cannot read {payload}");
  }

  @Test
  void oneMissionRunsAtATimeAndEndsOnlyOnceItsGoalsHaveStopped() {
    ChildProcess robot = installed.robot();
    ChildProcess server = serve("--stop-timeout", 50_000);
    var mission = send("Turn", "");
    robot.await("spin: accepted");
    failure(send("Turn", ""), FailureReason.REJECTED);

    robot.signal("STOP");
    var stop = mission.asyncCancel("the test says so");
    server.await("turn: cancel sent");
    failure(send("Turn", ""), FailureReason.REJECTED);
    assertThat(stop).isNotDone();
    robot.signal("CONT");

    assertThat(stop.join()).isEqualTo(HaltOutcome.CANCELED);
    robot.await("spin: CANCELED");

    var last = send("Turn", "");
    robot.await("spin: accepted");
    Await.until(
        "feedback names the leaf",
        () -> last.takeFeedback().equals(Optional.of(new Feedback("turn"))));
    server.signal("INT");
    server.expectExit(130);
    robot.await("spin: CANCELED");
    assertThat(failure(last, FailureReason.ABORTED).returnMessage())
        .isEqualTo("the tree was halted by its server");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aGoalInDoubtKeepsItsMissionInDoubtUntilItHasEnded(boolean endsByItself) throws IOException {
    Installed.tree(folder.resolve("Next.xml"), "<BackUp/>");
    Installed.tree(
        folder.resolve("Watched.xml"), ENDLESS.replace("/>", " feedback_timeout='1000'/>"));
    ChildProcess robot = installed.robot();
    ChildProcess server = serve("--stop-timeout", 200);
    var mission = send(endsByItself ? "Watched" : "Turn", "");
    robot.await("spin: accepted");
    robot.signal("STOP");

    if (!endsByItself) {
      var unused = mission.asyncCancel("the test says so");
    }

    assertThat(mission.firstHaltOutcome().join()).isEqualTo(HaltOutcome.UNCONFIRMED);
    assertThat(ending(mission))
        .extracting("message")
        .asString()
        .matches(".*but goal .* on /spin may still be running.*");
    failure(send("Next", ""), FailureReason.ABORTED);
    server.await("PREVIOUS_GOAL_ACTIVE");
    assertThat(mission.isInDoubt()).isTrue();
    robot.signal("CONT");
    Await.until("the doubt is cleared", () -> !mission.isLive());
    robot.await("spin: CANCELED");
  }

  @Test
  void aServerThatExitsInDoubtDoesNotTellItsClientThatTheMissionHasEnded() {
    ChildProcess robot = installed.robot();
    ChildProcess server = serve("--stop-timeout", 200);
    var mission = send("Turn", "");
    robot.await("spin: accepted");
    robot.signal("STOP");

    server.signal("TERM");

    server.awaitDeath();
    assertThat(mission.firstHaltOutcome().join().isInDoubt()).isTrue();
    // Its guardian stays for the stalled robot.
    robot.signal("CONT");
    robot.await("spin: CANCELED");
    server.expectExit(3);
    assertThat(mission.release()).isTrue();
  }

  @Test
  void aFolderWithAMistakeIsNotServed() throws IOException {
    Path bad =
        Installed.tree(
            folder.resolve("Bad.xml"), "<Parallel success_count='2'><AlwaysSuccess/></Parallel>");
    assertThat(installed.belay(installed.joining("serve", folder)).expectExit(2))
        .startsWith(bad + ":3: error:")
        .hasLineCount(1);
  }
}
