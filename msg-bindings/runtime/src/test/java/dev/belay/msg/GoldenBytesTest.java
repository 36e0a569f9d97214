package dev.belay.msg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.belay.msg.definition.TypeName;
import dev.belay.msg.lookup.PackageFinder;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GoldenBytesTest {
  private static final Map<Distro, List<String>> NEWER_THAN_THE_CORPUS =
      Map.of(
          Distro.KILTED,
          List.of("control_msgs"),
          Distro.LYRICAL,
          List.of("control_msgs", "moveit_msgs"));

  /** It is compared as soon as the corpus has it. */
  private static final String ADDED_SINCE_THE_CORPUS = "btcpp_ros2_interfaces/srv/GetTrees";

  @Test
  void everyVectorEncodesAndDecodesExactly() throws IOException {
    int checked = 0;
    for (Distro distro : List.of(Distro.HUMBLE, Distro.JAZZY)) {
      Interfaces interfaces = Corpus.interfaces(distro);
      for (JsonObject vector : vectors(distro)) {
        check(interfaces, vector);
        checked++;
      }
    }
    assertThat(checked).isEqualTo(823);
  }

  @ParameterizedTest
  @EnumSource(names = {"HUMBLE", "JAZZY"})
  void bundledDefinitionsGiveTheSameBytes(Distro distro) throws IOException {
    Interfaces interfaces = Interfaces.bundled(distro);
    List<String> bundled =
        PackageFinder.BUNDLED.stream().flatMap(pkg -> interfaces.types(pkg).stream()).toList();
    int checked = 0;
    for (JsonObject vector : vectors(distro)) {
      TypeName name = TypeName.parse(vector.get("type").getAsString(), "msg");
      if (bundled.contains(name.owner().toString())) {
        check(interfaces, vector);
        checked++;
      }
    }
    assertThat(checked).isGreaterThan(bundled.size());
  }

  @ParameterizedTest
  @EnumSource
  void bundledLayoutsEqualUpstream(Distro distro) {
    Interfaces upstream = Corpus.interfaces(distro);
    Interfaces bundled = Interfaces.bundled(distro);
    for (String pkg : PackageFinder.BUNDLED) {
      if (NEWER_THAN_THE_CORPUS.getOrDefault(distro, List.of()).contains(pkg)) {
        continue;
      }
      assertThat(bundled.types(pkg).isEmpty()).as(pkg).isEqualTo(upstream.types(pkg).isEmpty());
      for (String name : bundled.types(pkg)) {
        if (!name.equals(ADDED_SINCE_THE_CORPUS) || upstream.types(pkg).contains(name)) {
          assertThat(layout(bundled, name)).as(name).isEqualTo(layout(upstream, name));
        }
      }
      if (pkg.equals("nav2_msgs")) {
        assertThat(bundled.types(pkg)).containsExactlyInAnyOrderElementsOf(upstream.types(pkg));
      }
    }
  }

  private static Object layout(Interfaces interfaces, String name) {
    if (name.contains("/action/")) {
      return interfaces.action(name);
    }
    return name.contains("/srv/") ? interfaces.service(name) : interfaces.message(name);
  }

  private static void check(Interfaces interfaces, JsonObject vector) {
    MessageLayout layout = interfaces.message(vector.get("type").getAsString());
    Message message = layout.convert(value(layout, vector.get("value")));
    String hex = vector.get("cdr").getAsString();
    byte[] bytes = HexFormat.of().parseHex(hex);
    byte[] padded = Arrays.copyOf(bytes, bytes.length + 3);

    assertThat(HexFormat.of().formatHex(Cdr.encode(message))).as(layout.name()).isEqualTo(hex);
    assertThat(Cdr.decode(layout, bytes)).as(layout.name()).isEqualTo(message);
    assertThat(Cdr.decode(layout, padded)).as(layout.name()).isEqualTo(message);
    assertThat(Cdr.decode(layout, BigEndian.encode(message))).as(layout.name()).isEqualTo(message);
  }

  private static Object value(FieldType type, JsonElement json) {
    if (type instanceof Primitive primitive) {
      return primitive.parse(json.getAsString());
    }
    if (type instanceof ArrayType array) {
      return json.getAsJsonArray().asList().stream().map(e -> value(array.element(), e)).toList();
    }
    if (type instanceof MessageLayout layout) {
      Map<String, Object> fields = new HashMap<>();
      json.getAsJsonObject().asMap().forEach((k, v) -> fields.put(k, value(layout.typeOf(k), v)));
      return fields;
    }
    return json.getAsString();
  }

  private static List<JsonObject> vectors(Distro distro) throws IOException {
    try (InputStream in = Cdr.class.getResourceAsStream("/wire/cdr-" + distro.id() + ".jsonl")) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .map(line -> JsonParser.parseString(line).getAsJsonObject())
          .toList();
    }
  }
}
