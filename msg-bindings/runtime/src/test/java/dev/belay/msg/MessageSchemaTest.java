package dev.belay.msg;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MessageSchemaTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"std_msgs", "geometry_msgs", "sensor_msgs", "control_msgs", "rcl_interfaces"})
  void aLayoutKeepsItsHashAndItsBytes(String pkg) {
    Interfaces jazzy = Interfaces.bundled(Distro.JAZZY);
    List<String> types = jazzy.types(pkg).stream().filter(type -> type.contains("/msg/")).toList();
    assertThat(types).isNotEmpty();
    for (String type : types) {
      MessageLayout layout = jazzy.message(type);
      byte[] cdr = Cdr.encode(layout.defaults());

      MessageLayout read = MessageSchema.of(layout).layout();

      assertThat(read.typeHash()).as(type).isEqualTo(layout.typeHash());
      assertThat(Cdr.encode(Cdr.decode(read, cdr))).as(type).isEqualTo(cdr);
    }
  }
}
