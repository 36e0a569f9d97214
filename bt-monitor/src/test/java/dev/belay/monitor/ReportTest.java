package dev.belay.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportTest {
  private static final String HEADER = "{\"format\":\"belay-trace\",\"version\":1}";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                   | is empty
          <root BTCPP_format="4"/>             | is not a trace
          {"event":"status"}                   | is not a trace
          BTCPP4-FileLogger2                   | is in Groot2's format
          {"format":"belay-trace","vers        | is cut short or damaged in its first line
          {"format":"belay-trace","version":2} | has format version 2, and this Belay reads version 1
          """)
  void refusesWhatItCannotShow(String content, String message) throws IOException {
    Path trace = Files.writeString(folder.resolve("run.jsonl"), content);
    Path report = Files.writeString(folder.resolve("run.html"), "earlier");

    assertThatThrownBy(() -> Report.write(trace, report))
        .hasMessageStartingWith(trace + " " + message);
    assertThat(report).hasContent("earlier");
  }

  @Test
  void takesATraceThatAnEditorSaved() throws IOException {
    Path trace = Files.writeString(folder.resolve("run.jsonl"), "\uFEFF" + HEADER + "\r\n");

    Report.write(trace, folder.resolve("run.html"));

    assertThat(folder.resolve("run.html")).content().startsWith("<!DOCTYPE html>");
  }

  @Test
  void neverOverwritesTheTrace() throws IOException {
    Path trace = Files.writeString(folder.resolve("run.html"), HEADER);

    assertThatThrownBy(() -> Report.write(trace, folder.resolve("./run.html")))
        .hasMessageContaining("would overwrite the trace");
    assertThat(trace).hasContent(HEADER);
  }

  @Test
  void refusesATraceThatABrowserCouldNotHold() throws IOException {
    Path trace = Files.writeString(folder.resolve("run.jsonl"), HEADER + "\n");
    try (var sparse = new RandomAccessFile(trace.toFile(), "rw")) {
      sparse.setLength(600L << 20);
    }

    assertThatThrownBy(() -> Report.write(trace, folder.resolve("run.html")))
        .hasMessageContaining("over 512 MiB");
  }
}
