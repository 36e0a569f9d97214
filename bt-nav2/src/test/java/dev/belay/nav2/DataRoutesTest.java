package dev.belay.nav2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.LoadException;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.value.Data;
import dev.belay.msg.ActionType;
import dev.belay.msg.Distro;
import dev.belay.msg.Message;
import dev.belay.ros2.node.DataFile;
import dev.belay.ros2.nodes.RosNodes;
import dev.belay.sim.kit.RosTestBench;
import dev.belay.sim.kit.ScriptedServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Values from files and from JSON text, as the servers get them. */
class DataRoutesTest {
  @RegisterExtension final RosTestBench bench = new RosTestBench(Distro.JAZZY);
  @TempDir Path folder;

  DataRoutesTest() {
    RosNodes.register(bench.registry(), bench.ros().interfaces());
    Nav2Nodes.register(bench.registry(), bench.ros().interfaces());
  }

  private ScriptedServer<Message, Message, Message> server(String type, String name) {
    var server = bench.server(ActionType.dynamic(type), name);
    server
        .script()
        .succeedAfter(
            Duration.ofMillis(1), bench.ros().interfaces().action(type).result().defaults());
    return server;
  }

  /** Runs a tree with this JSON as text, as a JSON file and as a YAML file. */
  private void runByEachRoute(String json, String tree) throws IOException {
    assertThat(bench.run(bench.tree(tree, bench.options().setLiteral("order", json))))
        .isEqualTo(Status.SUCCESS);
    for (String name : List.of("order.json", "order.yaml")) {
      Data order = DataFile.read(Files.writeString(folder.resolve(name), json));
      assertThat(bench.run(bench.tree(tree, bench.options().set("order", order))))
          .isEqualTo(Status.SUCCESS);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "007",
        "no",
        "1.10",
        "1e3",
        "true",
        "-0",
        "0x1F",
        "123456789012345678901234567890"
      })
  void textArrivesLetterForLetter(String id) throws IOException {
    var dock = server("nav2_msgs/action/DockRobot", "dock_robot");
    runByEachRoute(
        "{\"docks\": [{\"dock_id\": " + id + "}]}",
        """
        <ForEach items="{order.docks}" item="{dock}">
          <Sequence>
            <DockRobot dock_id="{dock.dock_id}"/>
            <RosAction action_name="dock_robot" type="nav2_msgs/action/DockRobot" goal="{dock}"/>
            <RosAction action_name="dock_robot" type="nav2_msgs/action/DockRobot" goal.dock_id="{order.docks.0.dock_id}"/>
          </Sequence>
        </ForEach>""");
    assertThat(dock.goals())
        .extracting(goal -> goal.goal().get("dock_id"))
        .hasSize(9)
        .containsOnly(id);
  }

  @Test
  void posesTakeTheFormsOfALiteral() throws IOException {
    var one = server("nav2_msgs/action/NavigateToPose", "navigate_to_pose");
    var many = server("nav2_msgs/action/NavigateThroughPoses", "navigate_through_poses");
    runByEachRoute(
        "[\"2;0;0\", {\"header\": {\"frame_id\": \"map\"}, \"pose\": {\"position\": {\"x\": 2}}}]",
        """
        <Sequence>
          <ForEach items="{order}" item="{pose}"><NavigateToPose goal="{pose}"/></ForEach>
          <NavigateThroughPoses goals="{order}"/>
        </Sequence>""");
    assertThat(one.goals())
        .extracting(goal -> goal.goal().get("pose.pose.position.x"))
        .hasSize(6)
        .containsOnly(2.0);
    assertThat(many.goals())
        .extracting(goal -> goal.goal().get("poses.1.pose.position.x"))
        .hasSize(3)
        .containsOnly(2.0);
  }

  @Test
  void jsonTextStaysText() {
    String json = "{ \"n\": 9 }";
    Tree tree =
        bench.tree(
            "<ScriptCondition code='payload.n + 1 == 10 &amp;&amp; payload == same'/>",
            bench.options().setLiteral("payload", json).set("same", json));
    assertThat(bench.run(tree)).isEqualTo(Status.SUCCESS);
    assertThat(tree.blackboard().get("payload")).contains(json);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{\"goal\": \"1;0;0\", \"goal\": \"2;0;0\"} | is given twice",
        "{\"goal\": \"1;0;0\" | it ends too soon",
        "{\"goal\": {\"pose\": {\"position\": {\"x\": null}}}} | not a JSON null",
        "{\"goal\": \"1;0\"} | x;y;yaw"
      })
  void faultyJsonIsRefusedAtLoad(String payload, String cause) {
    assertThatThrownBy(
            () ->
                bench.tree(
                    "<NavigateToPose goal='{payload.goal}'/>",
                    bench.options().setLiteral("payload", payload)))
        .isInstanceOf(LoadException.class)
        .hasMessageContaining(cause);
  }
}
