package dev.belay.core;

import static dev.belay.core.Trees.script;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What scripts do beyond the conformance corpus: fields, enums, limits and random input. */
class ScriptsTest {
  record Point(double x, float y) {}

  record Pose(Point position, String frameId, int pose2d) {}

  enum Color {
    RED,
    GREEN
  }

  private final NodeRegistry registry = new NodeRegistry();
  private final TreeOptions options =
      TreeOptions.builder()
          .set("pose", new Pose(new Point(3, 0.5f), "map", 7))
          .set("map", Map.of("inner", Map.of("on", true)))
          .set("dynamic", List.of(1, 2, 3))
          .set("color", Color.GREEN)
          .build();

  private Object evaluate(String code) {
    try (Tree tree = new TreeLoader(registry).build(script(code), options)) {
      tree.tick();
      return tree.blackboard().get("r").orElse("nothing");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "pose.position.x > 2 | 1.0",
        "pose.position.x + pose.position.y | 3.5",
        "pose.frame_id..'/'..pose.frameId | map/map",
        "pose.pose_2d | 7",
        "@map.inner.on ? 'yes' : 'no' | yes",
        "dynamic.length | 3",
        "color == GREEN && color == 'GREEN' && color != RED | 1.0",
        "'LIMIT' == 40 ? LIMIT + 2 : 0 | 42.0"
      })
  void readsFieldsAndEnums(String expression, String result) {
    registry
        .registerScriptEnums(Color.class)
        .registerScriptEnum("LIMIT", 40)
        .registerFieldReader((value, field) -> value instanceof List<?> list ? list.size() : null);
    assertThat(evaluate("r := " + expression)).hasToString(result);
  }

  @ParameterizedTest
  @ValueSource(strings = {"<", "<=", ">", ">=", "==", "!="})
  void onlyInequalityHoldsForNaN(String operator) {
    for (String form :
        List.of("n %s 1", "1 %s n", "n %s n", "n + 1 %s 1", "0 < 1 %s n", "n %s '1'")) {
      assertThat(evaluate("n := 0 / 0; r := " + form.formatted(operator)))
          .as(form)
          .isEqualTo(operator.equals("!=") ? 1.0 : 0.0);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"n && true", "!n", "n ? 1 : 0"})
  void nanIsNoTruthValue(String expression) {
    assertThatThrownBy(() -> evaluate("n := 0 / 0; r := " + expression))
        .hasMessageEndingWith("NaN is neither true nor false");
  }

  @ParameterizedTest
  @CsvSource({"0 / 0, nan, FAILURE", "1 / 0, inf, SUCCESS", "1 > 0, True, SUCCESS"})
  void aSwitchMatchesTruthValuesButNeverNaN(String value, String label, Status result) {
    NodeSpec choice =
        Trees.node("Switch2", Trees.alwaysSuccess(), Trees.alwaysFailure(), Trees.alwaysFailure())
            .with("variable", "{v}")
            .with("case_1", label);
    Tree tree = new TreeLoader(registry).build(Trees.sequence(script("v := " + value), choice));
    assertThat(tree.tick()).isEqualTo(result);
  }

  @Test
  void textTakesEitherQuoteAndTrueAnyCase() {
    assertThat(evaluate("r := True && !FALSE ? \"it's \" .. '\"so\"' : ''"))
        .isEqualTo("it's \"so\"");
  }

  @Test
  void anEnumEntryStaysAnEnum() {
    registry.registerScriptEnums(Color.class);
    assertThat(evaluate("color = RED; r := color")).isEqualTo(Color.RED);
  }

  @Test
  void aSwitchMatchesEnums() {
    registry.registerScriptEnums(Color.class);
    NodeSpec choice =
        Trees.node("Switch2", Trees.alwaysFailure(), Trees.alwaysSuccess(), Trees.alwaysFailure())
            .with("variable", "{c}")
            .with("case_1", "RED")
            .with("case_2", "GREEN");
    Tree tree = new TreeLoader(registry).build(Trees.sequence(script("c := GREEN"), choice));
    assertThat(tree.tick()).isEqualTo(Status.SUCCESS);
  }

  @Test
  void mistakesWithFieldsAreNamed() {
    assertThatThrownBy(() -> evaluate("r := pose.positon.x"))
        .hasMessageEndingWith("a Pose has no field \"positon\"; did you mean \"position\"?");
    assertThatThrownBy(() -> evaluate("pose.position = 1"))
        .isInstanceOf(LoadException.class)
        .hasMessageContaining("can be read but not assigned");
  }

  @ParameterizedTest
  @ValueSource(strings = {"(", "-", "1+", "a:=", "1?1:", "a."})
  void deepNestingIsRefusedAtLoad(String step) {
    assertThatThrownBy(() -> evaluate(step.repeat(10_000) + "a"))
        .isInstanceOf(LoadException.class)
        .hasMessageContaining("nested more than 256 deep");
  }

  @Test
  void textCannotGrowWithoutBound() {
    assertThatThrownBy(() -> evaluate("a := 'x';" + "a += a;".repeat(64)))
        .isInstanceOf(TickException.class)
        .hasMessageContaining("has grown past");
  }

  @Test
  void anyInputGivesAResultOrAClearError() {
    String[] operands =
        "r a pose pose.position.x color 0 1 2.5 0x1F 1e308 9223372036854775807 'x' '7' true"
            .split(" ", -1);
    String[] operators = "+ - * / .. & | ^ && || == != < >= ? : := = += /= ;".split(" ", -1);
    String[] noise = "( ) ! ~ - ' . @ 1. 0x 1e \" é \0 \ud83d".split(" ", -1);
    var random = new Random(7);
    int ran = 0;
    for (int round = 0; round < 10_000; round++) {
      var code = new StringBuilder("a := 2; r := ");
      for (int i = 0, length = 1 + 2 * random.nextInt(5); i < length; i++) {
        String[] pool = random.nextInt(12) == 0 ? noise : i % 2 == 0 ? operands : operators;
        code.append(pool[random.nextInt(pool.length)]).append(random.nextBoolean() ? " " : "");
      }
      try {
        evaluate(code.toString());
        ran++;
      } catch (LoadException | TickException e) {
        assertThat(e).as("%s", code).hasMessageContaining(": script \"a := 2; r := ");
      }
    }
    assertThat(ran).isBetween(1000, 9000);
  }

  @Test
  void randomArithmeticAgreesWithJava() {
    var random = new Random(11);
    for (int round = 0; round < 1000; round++) {
      int a = random.nextInt(100);
      int b = 1 + random.nextInt(100);
      double c = random.nextInt(1000) / 8.0;
      assertThat(evaluate("r := %d - %d * -%s / %d - (%d & %d | 1)".formatted(a, b, c, b, a, b)))
          .isEqualTo(a - b * -c / b - ((a & b) | 1));
    }
  }
}
