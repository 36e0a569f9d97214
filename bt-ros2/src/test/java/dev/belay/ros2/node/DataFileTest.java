package dev.belay.ros2.node;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.core.value.Data;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DataFileTest {
  private static final String ORDER =
      "{\"id\":\"007\",\"picks\":[{\"sku\":1.10,\"fragile\":\"no\"},\"a\\u0009b\",null]}";

  @TempDir Path folder;

  private Data read(String name, String text) throws IOException {
    return DataFile.read(Files.writeString(folder.resolve(name), text));
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void valuesArriveAsWrittenHoweverTheFileIsSaved(String encoding) throws IOException {
    Map<String, String> files =
        Map.of(
            "a.yaml",
                "---\nid:\t007\t# the order\npicks:\n  - {sku: 1.10, fragile: no}\n  - \"a\tb\"\n  -\n---\n",
            "a.JSON",
                "{\n\t\"id\": 007,\n\t\"picks\": [{\"sku\": 1.10, \"fragile\": \"no\"}, \"a\\tb\", null]\n}\n");
    for (var file : files.entrySet()) {
      byte[] saved =
          ("\uFEFF" + file.getValue().replace("\n", "\r\n")).getBytes(Charset.forName(encoding));
      assertThat(DataFile.read(Files.write(folder.resolve(file.getKey()), saved)))
          .hasToString(ORDER);
    }
  }

  @Test
  void onlyAValueWithoutQuotesIsALiteral() throws IOException {
    Data data = read("a.yaml", "[9, '9', !!str 9, &home [1], *home]");
    assertThat(data).hasToString("[9,\"9\",\"9\",[1],[1]]");
    assertThat(data).isEqualTo(List.of("9", "9", "9", List.of("1"), List.of("1")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a.yaml | a: 1¶a: 2 | YAML at line 2: the key \"a\" is given twice",
        "a.json | {\"a\": 1,¶\"a\": 2} | the key \"a\" is given twice",
        "a.json | {\"a\": 1¶\"b\": 2} | JSON at line 2",
        "a.json | {\"a\": [1 | it ends too soon",
        "a.json | {} {} | more text follows",
        "a.json | [\",]\",¶2,¶] | JSON at line 2: a comma has no value",
        "a.json | {\"a\": 1,} | a comma has no value",
        "a.json | ```json¶{}¶``` | remove the lines with ```",
        "a.yaml | a:\u00a01¶b: 2 | no-break space",
        "a.yaml | - a:\u00a01 | no-break space",
        "a.json | {“a”: 1} | smart quote",
        "a.json | '' | there is no value",
        "a.yaml | '' | there is no value",
        "a.yaml | a:¶\tb: 1 | TAB",
        "a.yaml | a: 1¶---¶a: 2 | line 3: a second document",
        "a.yaml | a: &x [*x] | the alias names no value",
        "a.yaml | a: {<<: {b: 1}} | no merge key",
        "a.yaml | {[1]: 2} | a key must be plain text",
        "a.yaml | just words | expected a map or a list"
      })
  void aFaultIsNamed(String name, String text, String cause) {
    assertThatThrownBy(() -> read(name, text.replace('¶', '\n')))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll(name, cause);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.json", "a.yaml"})
  void theLimitsAreExact(String name) throws IOException {
    assertThat((List<?>) read(name, "[".repeat(64) + "]".repeat(64))).hasSize(1);
    assertThatThrownBy(() -> read(name, "[".repeat(65) + "]".repeat(65)))
        .hasMessageContaining("more than 64 deep");
    assertThatThrownBy(() -> read(name, "[".repeat(1_000_000)))
        .hasMessageContaining("more than 64 deep");
    assertThat((List<?>) read(name, "[" + "1, ".repeat(249_998) + "1]")).hasSize(249_999);
    assertThatThrownBy(() -> read(name, "[" + "1, ".repeat(249_999) + "1]"))
        .hasMessageContaining("more than 250000 values");
    String longest = "[\"" + "x".repeat((4 << 20) - 4) + "\"]";
    assertThat((List<?>) read(name, longest)).hasSize(1);
    assertThatThrownBy(() -> read(name, longest + " ")).hasMessageContaining("larger than 4 MB");
  }

  @Test
  void commasInTextsAndCommentsAreNotSpare() throws IOException {
    assertThat(read("a.json", "[ // it's ,]\n \"\\\",]\", /* ,, */ ',}']"))
        .isEqualTo(List.of("\",]", ",}"));
    assertThat((List<?>) read("a.json", "[\"" + "a\\\"".repeat(500_000) + "\"]")).hasSize(1);
  }

  @Test
  void anAliasCountsAsWhatItStandsFor() {
    assertThatThrownBy(
            () ->
                read(
                    "a.yaml", "- &a [1]\n- &b [1]\n" + "- &a [*b, *b]\n- &b [*a, *a]\n".repeat(20)))
        .hasMessageContaining("more than 250000 values");
    assertThatThrownBy(() -> read("a.yaml", "- &b [1]\n" + "- &a [*b]\n- &b [*a]\n".repeat(40)))
        .hasMessageContaining("more than 64 deep");
    assertThatThrownBy(() -> read("a.yaml", "- &a " + "x".repeat(1 << 20) + "\n- *a".repeat(4)))
        .hasMessageContaining("larger than 4 MB");
  }
}
