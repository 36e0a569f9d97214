package dev.belay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParameterFileTest {
  @TempDir Path folder;

  @Test
  void onlyAParameterThatNoTreeDeclaresIsWarnedOf() throws IOException {
    Path tree =
        Outcome.tree(
            folder.resolve("t.xml"),
            "<Sequence><RosParameter parameter='shelf' value='{s}'/><Log message='{s}'/></Sequence>");

    Outcome run =
        Outcome.of(
                "run",
                tree,
                "--sim",
                "--ros-args",
                "-p",
                "shelf:=007",
                "-p",
                "shelv:=1",
                "-p",
                "other:=1")
            .succeeded();

    assertThat(run.err().lines())
        .containsExactly(
            "[WARN] -p shelv:=1: /belay has no parameter \"shelv\"; did you mean \"shelf\"?",
            "[WARN] -p other:=1: /belay has no parameter \"other\"",
            "[INFO] 007");
    Outcome.of("check", tree).succeeded();
    Outcome.of("run", tree, "--sim").refused("the parameter shelf has no value");
  }

  @Test
  void underAWildcardOnlyANameThatIsOneSlipFromBelaysIsNamed() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("p.yaml"),
            """
            /**:
              ros__parameters:
                stop_timout: 1
                tick_peroid: 1
                haltBudget: 1
                use_sim_times: true
                global_frane: map
                odom_frame: odom
                max_speed: 1
            """);
    Path tree = Outcome.tree(folder.resolve("t.xml"), "<AlwaysSuccess/>");

    Outcome run = Outcome.of("run", tree, "--sim", "--ros-args", "--params-file", file).succeeded();

    assertThat(run.err())
        .contains(
            "p.yaml:3: /belay has no parameter \"stop_timout\"; did you mean \"stop_timeout\"?")
        .contains("\"tick_period\"?", "\"halt_budget\"?", "\"use_sim_time\"?", "\"global_frame\"?")
        .doesNotContain("odom_frame", "max_speed");
  }
}
