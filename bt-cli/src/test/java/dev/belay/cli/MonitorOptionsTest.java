package dev.belay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.cli.options.MonitorOptions;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class MonitorOptionsTest {
  @ParameterizedTest
  @CsvSource({
    "--monitor tree.xml, --monitor, 127.0.0.1, 8642",
    "tree.xml --groot2, --groot2, 127.0.0.1, 1667",
    "--monitor --groot2 1669 tree.xml, --groot2, 127.0.0.1, 1669",
    "--monitor=9000 tree.xml, --monitor, 127.0.0.1, 9000",
    "--groot2 0.0.0.0:1667 tree.xml, --groot2, 0.0.0.0, 1667",
    "--monitor [::1]:80 tree.xml, --monitor, 0:0:0:0:0:0:0:1, 80"
  })
  void addressIsOptionalAndOnLoopbackUnlessGiven(
      String words, String option, String host, int port) {
    var parsed =
        new CommandLine(new MonitorOptions())
            .setUnmatchedArgumentsAllowed(true)
            .parseArgs(words.split(" "));

    InetSocketAddress address = parsed.matchedOption(option).getValue();
    assertThat(address.getAddress().getHostAddress()).isEqualTo(host);
    assertThat(address.getPort()).isEqualTo(port);
    assertThat(parsed.unmatched()).containsExactly("tree.xml");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--monitor=70000", "--groot2=localhost"})
  void badPortIsExplained(String option) {
    Outcome.of("demo", option).refused("give PORT or HOST:PORT");
  }

  @Test
  void theTraceCannotBeTheCheckpoint(@TempDir Path folder) throws IOException {
    Path tree = Outcome.tree(folder.resolve("Main.xml"), "<AlwaysSuccess/>");
    Path file = folder.resolve("run.json");

    Outcome.of("run", tree, "--sim", "--checkpoint", file, "--trace", folder.resolve("./run.json"))
        .refused("the same file");

    assertThat(file).doesNotExist();
  }
}
