package dev.belay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogTest {
  @TempDir Path folder;

  private Path tree(String nodes) throws IOException {
    return Outcome.tree(folder.resolve("t.xml"), "<Sequence>" + nodes + "</Sequence>");
  }

  @Test
  void eachLogIsOneLineAtItsLevel() throws IOException {
    Path tree =
        tree(
            """
        <Script code="i := 2 * 50; joined := 'n' .. i"/>
        <Log code="'pick ' .. (i + 1) .. ' of ' .. i .. ' at ' .. i / 400 .. ' for ' .. id"/>
        <Log message="{i}" level="WARN"/>
        <Log message="{joined}" level="error"/>
        <Log message="{id}"/>
        <Log message="a&#10;b {} %s"/>
        <Log message="hidden" level="debug"/>
        <Log message="{later}" _post="later := 1"/>""");

    assertThat(Outcome.of("run", tree, "--sim", "--set", "id=1.10").succeeded().err().lines())
        .containsExactly(
            "[INFO] pick 101 of 100 at 0.25 for 1.10",
            "[WARN] 100",
            "[ERROR] n100.000000",
            "[INFO] 1.10",
            "[INFO] a\\u000ab {} %s",
            "[INFO] {later} has no value");
  }

  @Test
  void aLiteralKeepsItsDigits() throws IOException {
    Path tree = tree("<Log message='{a}'/><Log message='{b}'/>");
    assertThat(
            Outcome.of("run", tree, "--sim", "--set", "a=1.0", "--set", "b=0.12345678")
                .succeeded()
                .err()
                .lines())
        .containsExactly("[INFO] 1.0", "[INFO] 0.12345678");
  }

  @Test
  void mistakesAreFoundAtLoad() throws IOException {
    Outcome.of("check", tree("<Log/>")).refused("\"message\" is missing");
    Outcome.of("check", tree("<Log message='a' code='1'/>")).refused("both a message and code");
    Outcome.of("check", tree("<Log message='a' level='loud'/>")).refused("\"loud\" is not debug");
  }

  @Test
  void aKeyInsideAMessageIsWarnedOf() throws IOException {
    assertThat(Outcome.of("check", tree("<Log message='pick {i}'/>")).succeeded().err())
        .contains("is not replaced by its value");
  }

  @Test
  void aTeamsOwnLogIsStillChecked() throws IOException {
    Path tree = tree("<Log text='a'/>");
    Path models =
        Files.writeString(
            folder.resolve("m.xml"),
            "<root><TreeNodesModel><Action ID='Log'><input_port name='text'/></Action></TreeNodesModel></root>");
    Outcome.of("check", tree, "--models", models).succeeded();
    Outcome.of("check", tree, "--assume-unknown").succeeded();
  }
}
