package dev.belay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunResultTest {
  @TempDir Path folder;

  private Path tree(String root) throws IOException {
    return Outcome.tree(folder.resolve("t.xml"), root);
  }

  @Test
  void theValueIsTheLastLine() throws IOException {
    Path tree =
        tree("<Sequence><Script code='result := 1 + 2'/><Spin spin_dist='0.1'/></Sequence>");
    assertThat(Outcome.of("run", "--sim", tree).succeeded().out())
        .contains("t ended with SUCCESS")
        .endsWith("\n3\n");
  }

  @Test
  void underQuietItIsTheOnlyLine() throws IOException {
    assertThat(Outcome.of("run", "--sim", "-q", tree("<AlwaysSuccess/>"), "--set", "result=007\nb"))
        .isEqualTo(new Outcome(0, "007\\nb\n", ""));
  }

  @Test
  void aResumeDoesNotAskForAFirstValueThatItsCheckpointHolds() throws IOException {
    Path tree = tree("<ScriptCondition code='stock > 2'/>");
    Path file = folder.resolve("progress.json");
    Outcome.of("run", "--sim", tree, "--checkpoint", file, "--set", "stock=1");

    Outcome resumed = Outcome.of("run", "--sim", tree, "--checkpoint", file, "--resume");

    assertThat(resumed.out()).contains("is false");
    assertThat(resumed.err()).doesNotContain("never created");
  }

  @Test
  void aFailureNamesItsNodeAndReturnsNoValue() throws IOException {
    Path tree = tree("<ScriptCondition name='enough' code='result > 2'/>");
    String ending = "t ended with FAILURE: " + tree + ":3: enough: \"result > 2\" is false\n";

    assertThat(Outcome.of("run", "--sim", tree, "--set", "result=1").out()).endsWith(ending);
    assertThat(Outcome.of("run", "--sim", "-q", tree, "--set", "result=1"))
        .isEqualTo(new Outcome(1, "", ending));
  }
}
