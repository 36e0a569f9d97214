package dev.belay.msg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class TypeHashTest {
  private final Interfaces jazzy = Interfaces.bundled(Distro.JAZZY);

  @Test
  void everyHashIsRosidls() throws IOException {
    List<String> lines;
    try (InputStream table = getClass().getResourceAsStream("type-hashes-jazzy.tsv")) {
      lines = new String(table.readAllBytes(), UTF_8).lines().toList();
    }
    assertThat(lines)
        .hasSize(380)
        .allSatisfy(
            line -> {
              String type = line.substring(0, line.indexOf('\t'));
              assertThat(type + "\t" + jazzy.typeHash(type)).isEqualTo(line);
            });
  }

  @Test
  void aHashChangesWithANestedTypeOnly() {
    Interfaces humble = Interfaces.bundled(Distro.HUMBLE);
    String announcement = "rmw_dds_common/msg/ParticipantEntitiesInfo";
    String pose = "geometry_msgs/msg/PoseStamped";

    assertThat(humble.typeHash(announcement)).isNotEqualTo(jazzy.typeHash(announcement));
    assertThat(humble.typeHash(pose)).isEqualTo(jazzy.typeHash(pose));
  }
}
