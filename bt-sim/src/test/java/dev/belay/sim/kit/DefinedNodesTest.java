package dev.belay.sim.kit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.LoadException;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.interfaces.example_interfaces.AddTwoInts;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.msg.Distro;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.nodes.RosNodes;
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

/** A RosAction or a RosService under an ID and ports of its own. */
class DefinedNodesTest {
  private static final String COUNT =
      """
      <Action ID="Count">
        <input_port name="up_to"/>
        <input_port name="unused"/>
        <input_port name="action_name" default="count"/>
        <output_port name="numbers"/>
        <RosAction type="example_interfaces/action/Fibonacci" goal.order="{up_to}" result.sequence="{numbers}"/>
      </Action>""";

  @RegisterExtension final RosTestBench bench = new RosTestBench(Distro.JAZZY);
  @TempDir Path folder;

  DefinedNodesTest() {
    RosNodes.register(bench.registry(), bench.ros().interfaces());
  }

  private Tree load(String nodes, String models) throws IOException {
    Files.writeString(
        folder.resolve("nodes.xml"),
        "<root BTCPP_format='4'><TreeNodesModel>" + models + "</TreeNodesModel></root>");
    Path file =
        Files.writeString(
            folder.resolve("tree.xml"),
            "<root BTCPP_format='4'><include path='nodes.xml'/><BehaviorTree ID='Main'>\n<Sequence>"
                + nodes
                + "</Sequence></BehaviorTree></root>");
    return bench.tree(file, bench.options().setLiteral("job", "{n: 6}"));
  }

  @Test
  void eachUseSendsItsOwnGoalAndGetsItsOwnResult() throws IOException {
    var usual = bench.server(Fibonacci.TYPE, "count");
    var other = bench.server(Fibonacci.TYPE, "other");
    usual.script().succeedAfter(Duration.ofMillis(5), new Fibonacci.Result(List.of(4, 5)));
    other.script().succeedAfter(Duration.ofMillis(5), new Fibonacci.Result(List.of()));
    Tree tree =
        load(
            "<Count name='first' up_to='3' numbers='{=}'/><Count up_to='9' _skipIf='true'/><Action ID='Count' up_to='{numbers.1}' numbers='' action_name='other'/>",
            COUNT);

    assertThat(bench.run(tree)).isEqualTo(Status.SUCCESS);

    assertThat(tree.diagnostics()).isEmpty();
    assertThat(usual.goals()).extracting(goal -> goal.goal().order()).containsExactly(3);
    assertThat(other.goals()).extracting(goal -> goal.goal().order()).containsExactly(5);
    assertThat(tree.nodes().get(1).config().name()).isEqualTo("first");
    assertThat(tree.nodes().get(1).config().type().id()).isEqualTo("Count");
  }

  @Test
  void aHaltCancelsItsGoal() throws IOException {
    var server = bench.server(Fibonacci.TYPE, "count");
    assertThat(bench.run(load("<Timeout msec='100'><Count up_to='3'/></Timeout>", COUNT)))
        .isEqualTo(Status.FAILURE);
    assertThat(server.goal(0).state()).isEqualTo(GoalState.CANCELED);
  }

  @Test
  void aServiceTakesDefaultsAndPathsIntoItsPorts() throws IOException {
    var adder = bench.service(AddTwoInts.TYPE, "add");
    adder.respondWith(request -> new AddTwoInts.Response(request.a() + request.b()));
    Tree tree =
        load(
            "<Add task='{job}' sum='{s}'/><Add task='{job}' more='{s}' sum='{s}'/>",
            """
        <Action ID="Add">
          <input_port name="task"/><input_port name="more" default="1"/><output_port name="sum"/>
          <RosService service_name="add" type="example_interfaces/srv/AddTwoInts" request.a="{task.n}" request.b="{more}" response.sum="{sum}"/>
        </Action>""");

    assertThat(bench.run(tree)).isEqualTo(Status.SUCCESS);
    assertThat(tree.blackboard().get("s")).contains(13L);
  }

  @Test
  void aPortThatTheModelDoesNotUseIsWarnedOf() throws IOException {
    assertThat(load("<Count up_to='1' unused='2'/>", COUNT).diagnostics())
        .singleElement()
        .asString()
        .contains("\"unused\" has no effect");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      value = {
        "<Count/> | the port \"up_to\" is missing",
        "<Count up_to='1' number='{n}'/> | unknown port \"number\"; did you mean \"numbers\"?",
        "<Count up_to='many'/> | \"many\"",
        "<Count up_to='1'><AlwaysSuccess/></Count> | takes no children"
      })
  void aMistakeInAUseIsRefusedAtItsLine(String use, String cause) {
    assertThatThrownBy(() -> load(use, COUNT))
        .isInstanceOf(LoadException.class)
        .hasMessageContainingAll("tree.xml:2", cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      value = {
        "<Action ID='A'><input_port name='time'/><Sleep msec='{tim}'/></Action> | has no port \"tim\"; did you mean \"time\"?",
        "<Action ID='A'><AlwaysSuccess/><AlwaysSuccess/></Action> | must hold one leaf",
        "<Action ID='A'><AlwaysSuccess _skipIf='1'/></Action> | put that on the node's uses",
        "<Action ID='Sleep'><AlwaysSuccess/></Action> | ID of a built-in node",
        "<Action ID='A'><AlwaysSuccess/></Action><Action ID='A'><AlwaysFailure/></Action> | differs from the one at"
      })
  void aMistakeInAModelIsRefusedThere(String models, String cause) {
    assertThatThrownBy(() -> load("<AlwaysSuccess/>", models))
        .isInstanceOf(LoadException.class)
        .hasMessageContainingAll("nodes.xml:1", cause);
  }
}
