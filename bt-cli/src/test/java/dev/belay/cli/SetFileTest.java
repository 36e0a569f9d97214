package dev.belay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SetFileTest {
  @TempDir Path folder;

  private Outcome with(String command, String yaml, String... more) throws IOException {
    Path tree =
        Outcome.tree(
            folder.resolve("t.xml"),
            "<Sleep msec='{order.pause}' _failureIf='size(order.picks) != 2'/>");
    Path order = Files.writeString(folder.resolve("order.yaml"), yaml);
    return Outcome.of(
        Stream.concat(Stream.of(command, tree, "--set-file", "order=" + order), Stream.of(more))
            .toArray());
  }

  @Test
  void aRunReadsTheFile() throws IOException {
    assertThat(with("run", "pause: 1\npicks: [a, b]", "--sim").succeeded().err()).isEmpty();
  }

  @Test
  void checkHoldsTheFileAgainstThePorts() throws IOException {
    with("check", "pause: long").refused("cannot read {order.pause}", "\"long\"");
    assertThat(with("check", "paus: 1").succeeded().err()).contains("did you mean \"paus\"?");
  }

  @Test
  void aFaultyFileIsBadInput() throws IOException {
    with("check", "a: 1\na: 2").refused("order.yaml", "line 2", "given twice");
    with("check", "a: 1", "--set", "order=1").refused("both --set and --set-file");
    with("check", "a: 1", "--set-file", "b=" + folder.resolve("none.json"))
        .refused("none.json: no such file");
  }
}
