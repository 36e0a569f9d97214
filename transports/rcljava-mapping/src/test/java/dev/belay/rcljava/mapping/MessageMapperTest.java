package dev.belay.rcljava.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.msg.Distro;
import dev.belay.msg.FieldException;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MessageMapperTest {
  private static final BigInteger UINT64_MAX = new BigInteger("18446744073709551615");

  @TempDir Path folder;

  static class Numbers {
    boolean flag;
    byte octet;
    byte letter;
    byte i8;
    byte u8;
    short i16;
    short u16;
    int u32;
    long i64;
    long u64;
    float f32;
    double f64;
  }

  static class Id {
    byte[] uuid;
  }

  static class InArrays {
    byte[] small;
    byte[] signed;
    long[] wide;
    String[] names;
    Id[] ids;
  }

  static class InLists {
    List<Byte> small;
    List<Byte> signed;
    List<Long> wide;
    List<String> names;
    List<Id> ids;
  }

  static class Text {
    String data;
  }

  static class Nothing {
    byte structure_needs_at_least_one_member;
  }

  private MessageLayout layout(String name, String fields) throws IOException {
    Path messages = Files.createDirectories(folder.resolve("msg"));
    Files.writeString(messages.resolve("Id.msg"), "uint8[16] uuid");
    Files.writeString(messages.resolve(name + ".msg"), fields.replace(';', '\n'));
    return Interfaces.bundled(Distro.HUMBLE).withPackage("demo", folder).message("demo/" + name);
  }

  private MessageLayout sequences() throws IOException {
    return layout("Many", "uint8[] small;int8[] signed;uint64[<=3] wide;string[2] names;Id[] ids");
  }

  private Message someSequences() throws IOException {
    byte[] id = new byte[16];
    id[0] = (byte) 0xF0;
    id[15] = 7;
    return sequences()
        .convert(
            Map.of(
                "small", List.of(0, 200, 255),
                "signed", List.of(-128, 127),
                "wide", List.of(1, UINT64_MAX),
                "names", List.of("a", "ż"),
                "ids", List.of(Map.of("uuid", id))));
  }

  @Test
  void unsignedNumbersKeepTheirBits() throws IOException {
    MessageLayout layout =
        layout(
            "Numbers",
            "bool flag true;byte octet 255;char letter 200;int8 i8 -1;uint8 u8 128;int16 i16 -2;"
                + "uint16 u16 65535;uint32 u32 4294967295;int64 i64 -3;"
                + "uint64 u64 18446744073709551615;float32 f32 0.5;float64 f64 -1e300");
    MessageMapper mapper = MessageMapper.of(layout, Numbers.class);

    Numbers made = (Numbers) mapper.toGenerated(layout.defaults());

    assertThat(made)
        .extracting(n -> n.octet, n -> n.letter, n -> n.i8, n -> n.u8, n -> n.i16, n -> n.u16)
        .containsExactly((byte) -1, (byte) -56, (byte) -1, (byte) -128, (short) -2, (short) -1);
    assertThat(made)
        .extracting(n -> n.flag, n -> n.u32, n -> n.i64, n -> n.u64, n -> n.f32, n -> n.f64)
        .containsExactly(true, -1, -3L, -1L, 0.5f, -1e300);
    assertThat(mapper.fromGenerated(made)).isEqualTo(layout.defaults());
    made.u32 = Integer.MIN_VALUE;
    assertThat(mapper.fromGenerated(made).get("u32")).isEqualTo(1L << 31);
  }

  @Test
  void fillsArrays() throws IOException {
    InArrays made =
        (InArrays) MessageMapper.of(sequences(), InArrays.class).toGenerated(someSequences());

    assertThat(made.small).containsExactly(0, -56, -1);
    assertThat(made.wide).containsExactly(1, -1);
    assertThat(made.names).containsExactly("a", "ż");
    assertThat(made.ids[0].uuid).hasSize(16).startsWith(-16).endsWith(7);
  }

  @Test
  void fillsLists() throws IOException {
    InLists made =
        (InLists) MessageMapper.of(sequences(), InLists.class).toGenerated(someSequences());

    assertThat(made.small).containsExactly((byte) 0, (byte) -56, (byte) -1);
    assertThat(made.wide).containsExactly(1L, -1L);
    assertThat(made.ids.get(0).uuid).hasSize(16).startsWith(-16).endsWith(7);
  }

  @ParameterizedTest
  @ValueSource(classes = {InArrays.class, InLists.class})
  void readsBackWhatItWrote(Class<?> generated) throws IOException {
    MessageMapper mapper = MessageMapper.of(sequences(), generated);

    assertThat(mapper.fromGenerated(mapper.toGenerated(someSequences())))
        .isEqualTo(someSequences());
  }

  @Test
  void nullsAreNeverWrittenAndAreReadAsDefaults() throws IOException {
    MessageMapper mapper = MessageMapper.of(sequences(), InArrays.class);
    InArrays sparse = new InArrays();
    sparse.names = new String[2];

    assertThat(mapper.fromGenerated(sparse)).isEqualTo(sequences().defaults());
    assertThat(mapper.toGenerated(sequences().defaults())).hasNoNullFieldsOrProperties();
  }

  @Test
  void carriesAMessageWithoutFields() throws IOException {
    MessageLayout layout = layout("Nothing", "");
    MessageMapper mapper = MessageMapper.of(layout, Nothing.class);

    assertThat(mapper.fromGenerated(mapper.toGenerated(layout.defaults())))
        .isEqualTo(layout.defaults());
  }

  @ParameterizedTest
  @CsvSource({
    "string data;int32 more, has no field more",
    "'', also has data",
    "int32 data, 'holds data as java.lang.String, which does not match int32'",
    "string[] data, which does not match string[]",
    "Id data, which does not match demo/msg/Id"
  })
  void refusesAClassOfAnotherDefinition(String fields, String reason) throws IOException {
    MessageLayout layout = layout("Text", fields);

    assertThatThrownBy(() -> MessageMapper.of(layout, Text.class))
        .isInstanceOf(FieldException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void refusesAMessageOfAnotherType() throws IOException {
    MessageMapper mapper = MessageMapper.of(layout("Text", "string data"), Text.class);
    Message other = layout("Other", "string data").defaults();

    assertThatThrownBy(() -> mapper.toGenerated(other))
        .hasMessage("expected a demo/msg/Text, not this demo/msg/Other");
  }

  @ParameterizedTest
  @ValueSource(strings = {"string", "wstring"})
  void textMayHoldAnEmoji(String type) throws IOException {
    MessageLayout layout = layout("Text", type + " data");
    Message message = layout.defaults().with("data", "🤖");

    assertThat(((Text) MessageMapper.of(layout, Text.class).toGenerated(message)).data)
        .isEqualTo("🤖");
  }
}
