package dev.belay.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Runs the example at the top of docs/trees.md. */
class ManualTest {
  @Test
  void theFirstExampleCountsThreeLaps() throws IOException {
    String page = Files.readString(Path.of("../docs/trees.md"));
    String xml =
        page.substring(page.indexOf("<root"), page.indexOf("</root>") + "</root>".length());
    var clock = new VirtualClock();
    TreeOptions options = TreeOptions.builder().steadyClock(clock).build();
    try (Tree tree = new TreeLoader(new NodeRegistry()).strict().loadText(xml, options)) {
      assertThat(tree.run()).isEqualTo(Status.SUCCESS);
      assertThat(tree.diagnostics()).isEmpty();
      assertThat(tree.blackboard().get("laps", Integer.class)).contains(3);
      assertThat(clock.millis()).isEqualTo(60);
    }
  }
}
