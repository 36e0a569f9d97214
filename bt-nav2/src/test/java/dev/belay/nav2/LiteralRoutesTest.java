package dev.belay.nav2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.LoadException;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeLoader;
import dev.belay.core.TreeOptions;
import dev.belay.msg.ActionType;
import dev.belay.msg.Distro;
import dev.belay.msg.Message;
import dev.belay.ros2.nodes.RosNodes;
import dev.belay.sim.kit.RosTestBench;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One literal has one meaning, by whichever route it comes to whichever reader. */
class LiteralRoutesTest {
  private static final int ROUNDS = 25;

  /** Each gives the key {@code v} the literal {@code LIT}, and runs {@code READER}. */
  private enum Route {
    PORT("READER"),
    FIRST_VALUE("READER"),
    SUBTREE("<SubTree ID='Reader' v='LIT'/>"),
    MODEL_DEFAULT("<SubTree ID='Reader'/>"),
    SET_BLACKBOARD("<SetBlackboard output_key='v' value='LIT'/>READER"),
    REMAPPED("<SetBlackboard output_key='w' value='LIT'/><SubTree ID='Reader' v='{w}'/>"),
    COPIED("<SetBlackboard output_key='v' value='{first}'/>READER"),
    ASSIGNED("<Script code='v := first'/>READER");

    final String body;

    Route(String body) {
      this.body = body;
    }
  }

  private record Spelled<T>(String text, T value) {}

  @RegisterExtension final RosTestBench bench = new RosTestBench(Distro.JAZZY);

  private final Random random = new Random(16);

  LiteralRoutesTest() {
    RosNodes.register(bench.registry(), bench.ros().interfaces());
    Nav2Nodes.register(bench.registry(), bench.ros().interfaces());
  }

  @Test
  void textArrivesLetterForLetter() {
    Supplier<Message> dock = server("nav2_msgs/action/DockRobot", "dock_robot");
    List<String> texts =
        new ArrayList<>(List.of("007", "1.50", "1e3", "TRUE", "nan", " 7 ", "-0", "{\"a\": 1}"));
    texts.add("9".repeat(30));
    IntStream.range(0, ROUNDS)
        .forEach(i -> texts.add(random.nextBoolean() ? number().text : word()));
    for (String text : texts) {
      for (String reader :
          List.of("<DockRobot dock_id='{v}'/>", generic("DockRobot", "dock_robot", "dock_id"))) {
        assertEveryRoute(text, reader, () -> dock.get().get("dock_id"), text);
      }
      String quoted = "&apos;" + text + "&apos;";
      assertHolds(text, "v == " + quoted + " && v != &apos;other&apos;");
      assertHolds(text, "&apos;#&apos; .. v == &apos;#&apos; + " + quoted);
    }
  }

  @Test
  void aNumberIsThatNumber() {
    Supplier<Message> spin = server("nav2_msgs/action/Spin", "spin");
    Supplier<Message> back = server("nav2_msgs/action/BackUp", "backup");
    for (int round = 0; round < ROUNDS; round++) {
      Spelled<Double> number = number();
      float value = number.value.floatValue();
      for (String reader :
          List.of("<Spin spin_dist='{v}'/>", generic("Spin", "spin", "target_yaw"))) {
        assertEveryRoute(number.text, reader, () -> spin.get().get("target_yaw"), value);
        assertEveryRoute(
            number.text + "deg",
            reader,
            () -> spin.get().get("target_yaw"),
            (float) Math.toRadians(number.value));
      }
      for (String reader :
          List.of("<BackUp backup_speed='{v}'/>", generic("BackUp", "backup", "speed"))) {
        assertEveryRoute(number.text, reader, () -> back.get().get("speed"), value);
      }
      assertHolds(
          number.text, "v == %s && v + v == 2 * %<s && v &lt; thirty".formatted(number.value));
      assertHolds(number.text, "v += 0.125; v == %s + 0.125".formatted(number.value));
    }
  }

  @Test
  void aTruthValueIsThatValue() {
    Supplier<Message> dock = server("nav2_msgs/action/DockRobot", "dock_robot");
    for (int round = 0; round < ROUNDS; round++) {
      Spelled<Boolean> truth = truth();
      for (String reader :
          List.of(
              "<DockRobot dock_id='a' navigate_to_staging_pose='{v}'/>",
              generic("DockRobot", "dock_robot", "navigate_to_staging_pose"))) {
        assertEveryRoute(
            truth.text, reader, () -> dock.get().get("navigate_to_staging_pose"), truth.value);
      }
      assertHolds(truth.text, truth.value ? "v" : "!v");
      assertHolds(truth.text, "(v ? 1 : 0) == %s && (v || false) == %<s".formatted(truth.value));
    }
  }

  @Test
  void aListOfOneOrMoreHasItsItems() {
    String type = "control_msgs/action/FollowJointTrajectory";
    Supplier<Message> arm = server(type, "follow_joint_trajectory");
    List<Object> seen = new ArrayList<>();
    var item = Port.input("item", Object.class, "");
    bench
        .registry()
        .register(
            NodeType.simpleCondition("See", node -> seen.add(node.read(item))).withPorts(item));
    Supplier<Object> looped =
        () -> {
          List<Object> items = List.copyOf(seen);
          seen.clear();
          return items;
        };
    for (int round = 0; round < ROUNDS; round++) {
      var items = IntStream.range(0, 1 + round % 3).mapToObj(i -> number()).toList();
      String text = items.stream().map(Spelled::text).collect(Collectors.joining(";"));
      List<Double> values = items.stream().map(Spelled::value).toList();
      String joints = "a;b;c".substring(0, 2 * items.size() - 1);
      for (String reader :
          List.of(
              "<FollowJointTrajectory joints='" + joints + "' positions='{v}' duration='1'/>",
              "<RosAction action_name='follow_joint_trajectory' type='%s' goal.trajectory.points.0.positions='{v}'/>"
                  .formatted(type))) {
        assertEveryRoute(
            text, reader, () -> arm.get().get("trajectory.points.0.positions"), values);
      }
      String loop = "<Loop%s queue='{v}' value='{i}'><See item='{i}'/></Loop%<s>";
      assertEveryRoute(text, loop.formatted("Double"), looped, values);
      assertEveryRoute(
          text, loop.formatted("String"), looped, items.stream().map(i -> i.text.strip()).toList());
    }
  }

  @Test
  void aSpinThatLooksLikeDegreesSendsNoGoalByAnyRoute() {
    var spin = bench.server(ActionType.dynamic("nav2_msgs/action/Spin"), "/spin");
    for (String reader :
        List.of("<Spin spin_dist='{v}'/>", generic("Spin", "spin", "target_yaw"))) {
      for (Route route :
          List.of(Route.PORT, Route.FIRST_VALUE, Route.SUBTREE, Route.MODEL_DEFAULT)) {
        assertThatThrownBy(() -> load(route, "30", reader))
            .isInstanceOf(LoadException.class)
            .hasMessageContaining("write 30deg, or 30rad");
      }
      for (Route route : List.of(Route.SET_BLACKBOARD, Route.COPIED, Route.ASSIGNED)) {
        Tree tree = load(route, "-90", reader.replace("/>", " error_msg='{why}'/>"));
        assertThat(bench.run(tree)).isEqualTo(Status.FAILURE);
        assertThat(tree.blackboard().get("why", String.class).orElseThrow()).contains("-90deg");
      }
    }
    assertThat(spin.goals()).isEmpty();
  }

  private Spelled<Double> number() {
    int eighths = random.nextBoolean() ? 8 * random.nextInt(29) : random.nextInt(230);
    double size = eighths / 8.0;
    List<String> forms =
        new ArrayList<>(List.of("" + size, size + "0", "00" + size, eighths * 125 + "e-3"));
    if (eighths % 8 == 0) {
      forms.addAll(List.of("" + eighths / 8, "00" + eighths / 8, "0x%X".formatted(eighths / 8)));
    }
    String sign = pick(List.of("", "", "+", "-"));
    return new Spelled<>(padded(sign + pick(forms)), sign.equals("-") ? -size : size);
  }

  private Spelled<Boolean> truth() {
    boolean value = random.nextBoolean();
    var word = new StringBuilder();
    for (String letter : String.valueOf(value).split("", 0)) {
      word.append(random.nextBoolean() ? letter : letter.toUpperCase(Locale.ROOT));
    }
    return new Spelled<>(
        padded(random.nextInt(4) > 0 ? word.toString() : value ? "1" : "0"), value);
  }

  private String word() {
    List<String> pieces = List.of("0", "7", ".", ",", ";", "e", "x", "-", " ", "true", "inf", "é");
    return IntStream.range(0, 1 + random.nextInt(4))
        .mapToObj(i -> pick(pieces))
        .collect(Collectors.joining());
  }

  private String padded(String text) {
    return pick(List.of("", "", " ")) + text + pick(List.of("", "", " "));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static String generic(String type, String action, String field) {
    return "<RosAction action_name='%s' type='nav2_msgs/%s' goal.%s='{v}'/>"
        .formatted(action, type, field);
  }

  /** Gives the one goal that the server has had since it was last asked. */
  private Supplier<Message> server(String type, String name) {
    var server = bench.server(ActionType.dynamic(type), "/" + name);
    server.script().succeedAfter(Duration.ofMillis(10));
    int[] count = {0};
    return () -> {
      assertThat(server.goals()).hasSize(++count[0]);
      return server.goal(count[0] - 1).goal();
    };
  }

  private void assertEveryRoute(String text, String reader, Supplier<Object> got, Object expected) {
    for (Route route : Route.values()) {
      try (Tree tree = load(route, text, reader)) {
        bench.run(tree);
        assertThat(got.get()).as("\"%s\" by %s to %s", text, route, reader).isEqualTo(expected);
      }
    }
  }

  private void assertHolds(String text, String script) {
    for (Route route : Route.values()) {
      if (route != Route.PORT) {
        try (Tree tree = load(route, text, "<ScriptCondition code='" + script + "'/>")) {
          assertThat(tree.tick())
              .as("\"%s\" by %s to %s", text, route, script)
              .isEqualTo(Status.SUCCESS);
        }
      }
    }
  }

  private Tree load(Route route, String text, String reader) {
    String xml =
        """
        <root BTCPP_format='4' main_tree_to_execute='Main'>
          <BehaviorTree ID='Main'><Sequence>%s</Sequence></BehaviorTree>
          <BehaviorTree ID='Reader'>READER</BehaviorTree>
          <TreeNodesModel><SubTree ID='Reader'>
            <input_port name='v' default='%s'/><input_port name='thirty' default='30'/>
          </SubTree></TreeNodesModel>
        </root>
        """
            .formatted(route.body, route == Route.MODEL_DEFAULT ? "LIT" : "")
            .replace("READER", route == Route.PORT ? reader.replace("{v}", "LIT") : reader)
            .replace("LIT", text);
    TreeOptions.Builder options = bench.options().setLiteral("thirty", "30");
    options.setLiteral(route == Route.FIRST_VALUE ? "v" : "first", text);
    return new TreeLoader(bench.registry()).loadText(xml, options.build());
  }
}
