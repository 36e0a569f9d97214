package dev.belay.msg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CdrTest {
  private static final Interfaces HUMBLE = Interfaces.bundled(Distro.HUMBLE);

  @Test
  void readsWhatAnRclcppActionServerSent() {
    ActionLayout action = HUMBLE.action("example_interfaces/Fibonacci");
    String id = "17d1e872a1728e13f6c0962af96667ec";
    Message request =
        action.sendGoal().request().defaults().with("goal_id.uuid", hex(id)).with("goal.order", 20);
    Message reply =
        Cdr.decode(action.sendGoal().response(), hex("00010000010000000000000000000000"));
    Message feedback =
        Cdr.decode(action.feedbackMessage(), hex("00010000" + id + "020000000000000001000000"));
    Message result =
        Cdr.decode(action.getResult().response(), hex("0001000005000000020000000000000001000000"));

    assertThat(Cdr.encode(request)).isEqualTo(hex("00010000" + id + "14000000"));
    assertThat(reply.getBoolean("accepted")).isTrue();
    assertThat(feedback.get("feedback.sequence")).isEqualTo(List.of(0, 1));
    assertThat(result.getInt("status")).isEqualTo(5);
    assertThat(result.get("result.sequence")).isEqualTo(List.of(0, 1));
  }

  @Test
  void aWideStringHasFourBytesForEachUtf16Unit() {
    Message message = Definitions.message("wstring text").defaults().with("text", "é😀");

    assertThat(Cdr.encode(message)).isEqualTo(hex("00010000 03000000 e9000000 3dd80000 00de0000"));
  }

  @ParameterizedTest
  @CsvSource({
    "int32 x, 0001, no CDR header",
    "int32 x, 00070000 01000000, the encoding 0007 is not plain CDR",
    "int32 x, 00010000 0100, 'field \"x\": the bytes end too soon'",
    "string x, 00010000 02000000 6162, does not end in NUL",
    "string<=1 x, 00010000 03000000 616200, does not fit string<=1",
    "int8[<=1] x, 00010000 02000000 0102, does not fit int8[<=1]",
    "wstring x, 00010000 01000000 61006200, four-byte UTF-16 units",
  })
  void badBytesNameTheCause(String definition, String bytes, String cause) {
    assertThatThrownBy(() -> Cdr.decode(Definitions.message(definition), hex(bytes)))
        .isInstanceOf(CdrException.class)
        .hasMessageContaining("demo/msg/T")
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "string",
        "wstring",
        "uint8[]",
        "float64[]",
        "string[]",
        "std_msgs/Empty[]",
        "geometry_msgs/Pose[]"
      })
  void aLengthBeyondTheBytesIsRefusedBeforeAllocating(String type) {
    MessageLayout layout = Definitions.message(type + " x");
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    for (String length : List.of("09000000", "00000004", "00000020", "ffffff7f", "ffffffff")) {
      byte[] bytes = hex("00010000" + length + "0000000000000000");
      assertThatThrownBy(() -> Cdr.decode(layout, bytes))
          .isInstanceOf(CdrException.class)
          .hasMessageContaining("beyond the 8 bytes left");

      long before = threads.getCurrentThreadAllocatedBytes();
      assertThatThrownBy(() -> Cdr.decode(layout, bytes));
      assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(1 << 20);
    }
  }

  @Test
  void anyValueComesBackInBothByteOrders() {
    Random random = new Random(2);
    for (int round = 0; round < 2_000; round++) {
      Message message = randomMessage(random);

      assertThat(Cdr.decode(message.layout(), Cdr.encode(message))).isEqualTo(message);
      assertThat(Cdr.decode(message.layout(), BigEndian.encode(message))).isEqualTo(message);
    }
  }

  @Test
  void everyTruncationIsRefused() {
    Random random = new Random(3);
    for (int round = 0; round < 40; round++) {
      Message message = randomMessage(random);
      byte[] bytes = Cdr.encode(message);
      for (int length = 0; length < bytes.length; length++) {
        byte[] cut = Arrays.copyOf(bytes, length);
        assertThatThrownBy(() -> Cdr.decode(message.layout(), cut))
            .isInstanceOf(CdrException.class);
      }
    }
  }

  @Test
  void damagedBytesGiveAMessageOrACdrException() {
    Random random = new Random(4);
    int read = 0;
    int refused = 0;
    for (int round = 0; round < 5_000; round++) {
      Message message = randomMessage(random);
      byte[] bytes = Cdr.encode(message);
      for (int edits = 1 + random.nextInt(4); edits > 0; edits--) {
        bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      }
      try {
        assertThat(Cdr.decode(message.layout(), bytes).toString()).contains("f0=");
        read++;
      } catch (CdrException e) {
        refused++;
      }
    }
    assertThat(read).isGreaterThan(500);
    assertThat(refused).isGreaterThan(500);
  }

  private static Message randomMessage(Random random) {
    List<String> types =
        new ArrayList<>(
            List.of("string", "wstring", "string<=40", "std_msgs/Empty", "nav_msgs/Path"));
    Arrays.stream(Primitive.values()).forEach(primitive -> types.add(primitive.toString()));
    List<String> arrays = List.of("", "", "[]", "[3]", "[<=3]");
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(8); i >= 0; i--) {
      text.append(
          types.get(random.nextInt(types.size()))
              + arrays.get(random.nextInt(arrays.size()))
              + " f"
              + i
              + "\n");
    }
    MessageLayout layout = Definitions.message(text.toString());
    return layout.convert(randomValue(layout, random));
  }

  private static Object randomValue(FieldType type, Random random) {
    if (type instanceof Primitive primitive) {
      return primitive.read(ByteBuffer.allocate(8).putLong(random.nextLong()), 0);
    }
    if (type instanceof ArrayType array) {
      return IntStream.range(0, array.fixed() ? array.maxLength() : random.nextInt(4))
          .mapToObj(i -> randomValue(array.element(), random))
          .toList();
    }
    if (type instanceof MessageLayout layout) {
      Map<String, Object> values = new HashMap<>();
      layout.fields().forEach(field -> values.put(field.name(), randomValue(field.type(), random)));
      return values;
    }
    return List.of("", "a", "map", "도킹 é", "😀").get(random.nextInt(5));
  }

  private static byte[] hex(String text) {
    return HexFormat.of().parseHex(text.replace(" ", ""));
  }
}
