package dev.belay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.NodeRegistry;
import dev.belay.core.Port;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NodesCommandTest {
  @Test
  void theListHasEachNodeWithItsPorts() {
    assertThat(Outcome.of("nodes").succeeded().out())
        .contains("\nParallel (control)", "\nRosAction (action)", "\nNavigateToPose (action)")
        .containsPattern("\n  in +success_count +int")
        .containsPattern("\n  out +error_msg +string");
  }

  @Test
  void oneNodeCanBeAskedFor() {
    assertThat(Outcome.of("nodes", "Sleep").succeeded().out()).startsWith("Sleep").hasLineCount(2);
    Outcome.of("nodes", "Slep").refused("did you mean \"Sleep\"?");
  }

  @Test
  void thePaletteDeclaresAllButTheBuiltInNodes(@TempDir Path folder) throws IOException {
    String xml = Outcome.of("nodes", "--xml").succeeded().out();
    assertThat(xml).doesNotContain("ID=\"Sequence\"");
    NodeRegistry editor =
        new NodeRegistry().registerModels(Files.writeString(folder.resolve("palette.xml"), xml));
    assertThat(editor.find("NavigateToPose").orElseThrow().ports())
        .extracting(Port::name)
        .contains("goal", "error");
  }

  @Test
  void theNodeReferenceIsCurrent() {
    assertThat(Path.of(System.getProperty("belay.root"), "docs/nodes.md"))
        .as("to bring it up to date: make build && bin/belay nodes --markdown > docs/nodes.md")
        .hasContent(Outcome.of("nodes", "--markdown").succeeded().out());
  }
}
