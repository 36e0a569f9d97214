package dev.belay.sim.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.LoadException;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.msg.Distro;
import dev.belay.msg.Message;
import dev.belay.ros2.node.NodeParameters;
import dev.belay.ros2.node.RosArguments;
import dev.belay.ros2.node.RosNode;
import dev.belay.ros2.nodes.RosNodes;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Parameters that trees declare, as an operator's tools meet them. */
class RosParameterTest {
  private static final String SPEED =
      "<RosParameter parameter='arm.speed' default='0.5' description='In m/s' value='{v}'/>";

  @RegisterExtension final RosTestBench bench = new RosTestBench(Distro.JAZZY);

  RosParameterTest() {
    RosNodes.register(bench.registry(), bench.ros().interfaces());
  }

  private RosNode node(String... parameters) {
    var words =
        Stream.concat(
            Stream.of("--ros-args"),
            Stream.of(parameters).flatMap(given -> Stream.of("-p", given)));
    return RosNode.start(
        bench.network().join("mission"),
        bench.ros().interfaces(),
        RosArguments.parse(words.toList()),
        NodeParameters.DEFAULTS);
  }

  private Tree load(RosNode node, String xml) {
    return bench.tree(xml, node.configure(bench.options()));
  }

  private static String valueOf(Tree tree) {
    assertThat(tree.tick()).isEqualTo(Status.SUCCESS);
    return tree.blackboard().get("v", String.class).orElseThrow();
  }

  private Message call(String service, String type, String request) {
    Tree tree =
        bench.tree(
            "<RosService service_name='/mission/%s' type='rcl_interfaces/srv/%s' request=\"json:%s\" response='{r}'/>"
                .formatted(service, type, request));
    assertThat(bench.run(tree)).isEqualTo(Status.SUCCESS);
    return (Message) tree.blackboard().get("r").orElseThrow();
  }

  private Message set(String parameters) {
    return call(
            "set_parameters_atomically",
            "SetParametersAtomically",
            "{parameters: [" + parameters + "]}")
        .getMessage("result");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      value = {
        "default='home' | other:=1 | home",
        "default='home' | p:=007 | 007",
        "default='007' | p:=no | no",
        "type='string' | p:=1.10 | 1.10",
        "default='false' | p:=yes | true",
        "default='0.5' | p:=2 | 2.0",
        "default='3' | p:=4 | 4",
        "type='double[]' default='1;2' | other:=1 | [1.0,2.0]",
        "type='string[]' | p:=[01, no] | [\"01\",\"no\"]"
      })
  void theGivenValueReplacesTheDefault(String ports, String given, String value) {
    assertThat(
            valueOf(load(node(given), "<RosParameter parameter='p' value='{v}' " + ports + "/>")))
        .isEqualTo(value);
  }

  @Test
  void withoutARosNodeItIsTheDefault() {
    assertThat(valueOf(bench.tree(SPEED))).isEqualTo("0.5");
  }

  @Test
  void theToolsSeeItAndASetReachesThisTreeAndTheNext() {
    RosNode node = node();
    Tree tree = load(node, SPEED);
    String names = "{names: ['arm.speed']}";

    assertThat(call("list_parameters", "ListParameters", "{prefixes: ['arm']}").get("result.names"))
        .isEqualTo(List.of("arm.speed"));
    assertThat(call("list_parameters", "ListParameters", "{depth: 1}").getStrings("result.names"))
        .contains("lease")
        .doesNotContain("arm.speed");
    assertThat(
            call("describe_parameters", "DescribeParameters", names)
                .get("descriptors.0.description"))
        .isEqualTo("In m/s");
    assertThat(
            set("{name: 'arm.speed', value: {type: 3, double_value: 0.25}}")
                .getBoolean("successful"))
        .isTrue();

    assertThat(call("get_parameters", "GetParameters", names).get("values.0.double_value"))
        .isEqualTo(0.25);
    assertThat(valueOf(tree)).isEqualTo("0.25");
    assertThat(valueOf(load(node, SPEED))).isEqualTo("0.25");
  }

  @Test
  void aSetThatDoesNotFitChangesNothing() {
    Tree tree = load(node(), SPEED);

    assertThat(
            set("{name: 'arm.speed', value: {type: 4, string_value: 'fast'}}").getString("reason"))
        .isEqualTo("arm.speed is of type double, and cannot take the text \"fast\"");
    assertThat(
            set("{name: 'arm.speed', value: {type: 3, double_value: 9}}, {name: 'none', value: {type: 1}}")
                .getBoolean("successful"))
        .isFalse();
    assertThat(valueOf(tree)).isEqualTo("0.5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      value = {
        "parameter='p' default='1' | -p p:=0.5: p is of type int, and cannot take 0.5",
        "parameter='q' | the parameter q has no value",
        "parameter='q' type='int' default='x' | \"x\" is not an integer",
        "parameter='q' type='float' | unknown type \"float\"",
        "parameter='{q}' | parameter cannot be a {key}",
        "parameter='lease' default='1' | Belay's own",
        "parameter='arm.speed' default='0.6' | already declared as double, with the default 0.5"
      })
  void aMistakeIsRefusedAtLoad(String ports, String cause) {
    assertThatThrownBy(
            () ->
                load(
                    node("p:=0.5"),
                    "<Sequence>" + SPEED + "<RosParameter value='{w}' " + ports + "/></Sequence>"))
        .isInstanceOf(LoadException.class)
        .hasMessageContaining(cause);
  }
}
