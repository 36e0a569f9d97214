package dev.belay.msg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.msg.definition.InterfaceException;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DefinitionParserTest {
  @Test
  void readsBoundsDefaultsAndConstants() {
    MessageLayout layout =
        Definitions.message(
            """
        # A comment
        uint8 LIMIT = 0x10  # and another
        string GREETING=it's bare # text
        float32 speed -1.5e-1
        string<=8[<=2] names ["a, b", 'c#d']
        bool[2] flags [True, 0]
        string equation "a=\\"b\\""
        uint64 big 18446744073709551615
        geometry_msgs/Quaternion[] turns
        """);

    assertThat(layout.constants()).extracting(Constant::value).containsExactly(16, "it's bare");
    assertThat(layout.fields())
        .extracting(field -> field.type().toString())
        .containsExactly(
            "float32",
            "string<=8[<=2]",
            "bool[2]",
            "string",
            "uint64",
            "geometry_msgs/msg/Quaternion[]");
    assertThat(layout.defaults().asMap().values())
        .containsExactly(
            -0.15f,
            List.of("a, b", "c#d"),
            List.of(true, false),
            "a=\"b\"",
            new BigInteger("18446744073709551615"),
            List.of());
  }

  @Test
  void nestedMessagesKeepTheirDefaults() {
    assertThat(
            Definitions.message("geometry_msgs/Pose[2] poses")
                .defaults()
                .get("poses[1].orientation.w"))
        .isEqualTo(1.0);
  }

  @Test
  void whiteSpaceAndLineEndsMakeNoDifference() {
    assertThat(Definitions.parse("srv", "\tint32\t a\t7 \r\n\r\n ---  # reply\r\nbool ok"))
        .isEqualTo(Definitions.parse("srv", "int32 a 7\n---\nbool ok\n"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      int32                      | expected a type and a name
      flaot32 x                  | did you mean "float32"?
      time stamp                 | ROS 2 calls it builtin_interfaces/Time
      geometry_msgs/Pse p        | did you mean "Pose"?
      int8 x 128                 | 128 is out of range for int8 (-128 to 127)
      int8 x 1.5                 | expected int8, not 1.5
      int64 x 1e999999999        | out of range
      float32 x 1e39             | out of range for float32
      bool ok                    | "ok" is defined twice
      int32[2] x [1]             | int32[2] takes 2 values, not 1
      int32[] x 1                | is written [a, b]
      int32[0] x                 | at least 1
      int32<=4 x                 | only a string takes a bound
      string<=2 x "été"          | 5 bytes does not fit string<=2
      int32[] X=[1]              | a constant is a number
      std_msgs/Header h 1        | takes no default
      float64[999999999] x       | limit of 16 MB
      ---                        | has 0 "---" lines
      """)
  void aFaultNamesItsLineAndCause(String line, String cause) {
    assertThatThrownBy(() -> Definitions.message("bool ok\n" + line))
        .isInstanceOf(InterfaceException.class)
        .hasMessageStartingWith("T.msg:2: ")
        .hasMessageContaining(cause);
  }

  @Test
  void anActionNeedsThreeSections() {
    assertThatThrownBy(() -> Definitions.parse("action", "int32 a\n---\nint32 b"))
        .hasMessage("T.action: a .action file has 2 \"---\" lines, not 1");
  }

  @Test
  void anyTextGivesALayoutThatEncodesOrAClearError() {
    String[] types = {
      "bool", "int8", "uint64", "float32", "string", "wstring<=3", "std_msgs/Header"
    };
    String[] arrays = {"", "", "[]", "[2]", "[<=2]"};
    String[] values = {"", "", "", " 1", "=0", " [1, 0]", " 'x'", " # note"};
    String[] noise = {
      "[",
      "]",
      "<=",
      "=",
      "\"",
      "'",
      "\\",
      "#",
      ",",
      " ",
      "\n",
      "---",
      "-",
      "/",
      "e99",
      "99999999999",
      "é",
      "\0",
      "0x"
    };
    Random random = new Random(1);
    int parsed = 0;
    int refused = 0;
    for (int round = 0; round < 20_000; round++) {
      StringBuilder text = new StringBuilder();
      for (int line = random.nextInt(4); line >= 0; line--) {
        text.append(
            pick(random, types) + pick(random, arrays) + " f" + line + pick(random, values) + "\n");
      }
      for (int edits = random.nextInt(3); edits > 0; edits--) {
        int at = random.nextInt(text.length());
        text.replace(at, at + random.nextInt(3), pick(random, noise));
      }
      try {
        MessageLayout layout = Definitions.message(text.toString());
        assertThat(Cdr.decode(layout, Cdr.encode(layout.defaults())))
            .as("%s", text)
            .isEqualTo(layout.defaults());
        parsed++;
      } catch (InterfaceException e) {
        assertThat(e.getMessage()).as("%s", text).matches("(?s)T\\.msg:\\d+: .{10,300}");
        refused++;
      }
    }
    assertThat(parsed).isGreaterThan(1_000);
    assertThat(refused).isGreaterThan(1_000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"int32 x ", "string[] x [", "", "a/", "int32[", "float64 x 0."})
  void aHugeLineIsRefusedInFewWords(String start) {
    assertThatThrownBy(() -> Definitions.message(start + "9".repeat(2_000_000)))
        .isInstanceOf(InterfaceException.class)
        .message()
        .hasSizeLessThan(300);
  }

  private static String pick(Random random, String[] choices) {
    return choices[random.nextInt(choices.length)];
  }
}
