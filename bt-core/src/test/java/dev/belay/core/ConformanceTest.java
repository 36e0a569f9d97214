package dev.belay.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Replays behaviour recorded from BehaviorTree.CPP. {@code -Dbelay.conformance=DIR} picks the
 * folder.
 */
class ConformanceTest {
  private static final Gson GSON = new Gson();

  @TestFactory
  List<DynamicTest> cases() throws IOException {
    Path folder =
        Path.of(System.getProperty("belay.conformance", "src/test/resources/conformance"));
    if (!Files.isDirectory(folder)) {
      // Maven runs tests in the module's folder, and is itself run at the top.
      folder = Path.of(System.getProperty("belay.root", "")).resolve(folder);
    }
    List<DynamicTest> tests = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(f -> f.toString().endsWith(".jsonl")).sorted().toList()) {
        for (String line : Files.readAllLines(file)) {
          if (!line.isBlank()) {
            JsonObject recorded = JsonParser.parseString(line).getAsJsonObject();
            tests.add(
                DynamicTest.dynamicTest(recorded.get("id").getAsString(), () -> run(recorded)));
          }
        }
      }
    }
    assertThat(tests).as("cases in %s", folder).isNotEmpty();
    return tests;
  }

  private static void run(JsonObject recorded) {
    var leaves = new Leaves();
    var loader = new TreeLoader(leaves.registry).lenient();
    String xml = recorded.get("xml").getAsString();
    String label = recorded.get("id").getAsString() + " " + xml;
    if (recorded.get("expected").isJsonPrimitive()) {
      assertThatThrownBy(() -> loader.loadText(xml), "%s", label).isInstanceOf(LoadException.class);
      return;
    }
    JsonObject expected = recorded.getAsJsonObject("expected");
    try (Tree tree = loader.loadText(xml)) {
      int index = 0;
      for (JsonElement step : expected.getAsJsonArray("steps")) {
        String status = perform(tree, recorded.getAsJsonArray("steps").get(index).getAsString());
        assertThat(normal(Map.of("status", status, "events", leaves.events)))
            .as("step %d of %s", index++, label)
            .isEqualTo(normal(GSON.fromJson(step, Object.class)));
        leaves.events.clear();
      }
      assertThat(normal(tree.blackboard().snapshot()))
          .as("blackboard of %s", label)
          .isEqualTo(normal(GSON.fromJson(expected.get("blackboard"), Object.class)));
    }
  }

  static String perform(Tree tree, String step) {
    try {
      if (step.equals("tick")) {
        return tree.tick().name();
      }
      tree.halt();
      return tree.root().status().name();
    } catch (TickException e) {
      return "error";
    }
  }

  /** Numbers and booleans as doubles, with one zero. */
  private static Object normal(Object value) {
    if (value instanceof Map<?, ?> map) {
      Map<Object, Object> copy = new TreeMap<>();
      map.forEach((key, item) -> copy.put(key, normal(item)));
      return copy;
    }
    if (value instanceof List<?> list) {
      return list.stream().map(ConformanceTest::normal).toList();
    }
    if (value instanceof Boolean truth) {
      return truth ? 1.0 : 0.0;
    }
    return value instanceof Number number ? number.doubleValue() + 0.0 : value;
  }
}
