package dev.belay.ros2.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Remapping;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class RosArgumentsTest {
  private static RosArguments parse(String line) {
    return RosArguments.parse(List.of(("--ros-args " + line).strip().split(" +")));
  }

  private static String resolve(String line, Remapping.Kind kind, String name) {
    RosArguments arguments = parse(line);
    NodeName node = arguments.node("belay");
    return arguments.remapping(node).apply(kind, node.qualify(name));
  }

  @Test
  void otherArgumentsRemainInOrder() {
    RosArguments arguments =
        RosArguments.parse(
            List.of(
                "run a.xml --ros-args -r a:=b -- --sim -- -p --ros-args --ros-args -r __ns:=/r1"
                    .split(" ")));

    assertThat(arguments.remaining()).containsExactly("run", "a.xml", "--sim", "--", "-p");
    assertThat(arguments.remapping(arguments.node("belay")).apply(Remapping.Kind.TOPIC, "/r1/a"))
        .isEqualTo("/r1/b");
  }

  @ParameterizedTest
  @CsvSource({
    "'', /belay",
    "-r __node:=boss -r __ns:=/fleet/r1, /fleet/r1/boss",
    "--remap __name:=first -r __node:=second, /first",
    "-r other:__node:=no -r belay:__node:=yes, /yes",
    "-r belay:__ns:=/old -r boss:__ns:=/new -r __node:=boss, /new/boss",
    "-r __ns:=/, /belay",
  })
  void theNodeIsRenamedAndThenMoved(String line, String node) {
    assertThat(parse(line).node("belay")).hasToString(node);
  }

  @ParameterizedTest
  @CsvSource({
    "'', odom, /odom",
    "-r __ns:=/r1, odom, /r1/odom",
    "-r __ns:=/r1, /odom, /odom",
    "-r __ns:=/r1, ~/odom, /r1/belay/odom",
    "-r __ns:=/r1, ~, /r1/belay",
    "-r __ns:=/r1 -r odom:=wheels, /r1/odom, /r1/wheels",
    "-r __ns:=/r1 -r /odom:=wheels, odom, /r1/odom",
    "-r __ns:=/r1 -r /tf:=tf, /tf, /r1/tf",
    "-r a:=b -r a:=c -r b:=d, a, /b",
    "-r ~/a:=~/b, belay/a, /belay/b",
    "-r other:a:=b -r belay:a:=c, a, /c",
    "-r rosservice://a:=b -r belay:rostopic:///a:=c, a, /c",
  })
  void topicsResolveAsInRcl(String line, String name, String resolved) {
    assertThat(resolve(line, Remapping.Kind.TOPIC, name)).isEqualTo(resolved);
  }

  @Test
  void aRuleForTopicsLeavesServicesAlone() {
    assertThat(resolve("-r rostopic://a:=b", Remapping.Kind.SERVICE, "a")).isEqualTo("/a");
    assertThat(resolve("-r rosservice://a:=b", Remapping.Kind.SERVICE, "a")).isEqualTo("/b");
  }

  @Test
  void anActionMovesWithItsNameOrWithItsGoalService() {
    assertThat(resolve("-r go:=/r2/go", Remapping.Kind.ACTION, "go")).isEqualTo("/r2/go");
    assertThat(
            resolve(
                "-r go/_action/send_goal:=/r2/go/_action/send_goal", Remapping.Kind.ACTION, "go"))
        .isEqualTo("/r2/go");
    assertThatThrownBy(
            () -> resolve("-r go/_action/send_goal:=elsewhere", Remapping.Kind.ACTION, "go"))
        .hasMessageContaining("not part of an action");
  }

  @ParameterizedTest
  @CsvSource({
    "-r, needs a value",
    "-r a=b, FROM:=TO",
    "-r a:=, is not a name",
    "-r **/a:=b, is not a name",
    "-r __ns:=r1, like /fleet/robot1",
    "-r __ns:=/r1/, like /fleet/robot1",
    "-r __node:=my-node, a node name has",
    "-r __namespace:=/a, the special names are",
    "a:=b, put -r before",
    "--sim, end the ROS arguments with --",
    "-p tick_period=5, NAME:=VALUE",
    "-p tick_period:=, the value is missing",
    "-p a:=[1, not valid YAML",
    "--log-level loud, is not a log level",
    "--log-level :=info, is not a log level",
    "-e robot, is not an enclave",
    "--params-file /no/such.yaml, /no/such.yaml does not exist",
  })
  void aBadArgumentIsNamed(String line, String message) {
    assertThatThrownBy(() -> parse(line))
        .isInstanceOf(RosArgumentException.class)
        .hasMessageContaining(message);
  }

  @Test
  void theClosestLogLevelApplies() {
    NodeName node = new NodeName("/r1", "belay");
    RosArguments arguments =
        parse(
            "--log-level info --log-level WARN --log-level dev.belay:=debug --log-level r1:=error");

    assertThat(arguments.logLevel(node, "dev.belay.ros2.X")).contains(LogLevel.DEBUG);
    assertThat(arguments.logLevel(node, "dev.belayed")).contains(LogLevel.ERROR);
    assertThat(arguments.logLevel(NodeName.of("belay"), "x")).contains(LogLevel.WARN);
    assertThat(parse("").logLevel(node, "x")).isEmpty();
  }

  @Test
  void theEnclaveVariableWinsOverTheArgument() {
    String variable = "ROS_SECURITY_ENCLAVE_OVERRIDE";
    assertThat(parse("-e /a").environment(Map.of())).isEqualTo(Map.of(variable, "/a"));
    assertThat(parse("-e /a").environment(Map.of(variable, "/b")))
        .isEqualTo(Map.of(variable, "/b"));
  }
}
