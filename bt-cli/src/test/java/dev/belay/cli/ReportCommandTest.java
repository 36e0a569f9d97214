package dev.belay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReportCommandTest {
  private static final String TRACE = "{\"format\":\"belay-trace\",\"version\":1}\n";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"run.jsonl, run.html", "run, run.html", "a.b.jsonl, a.b.html", ".trace, .trace.html"})
  void writesBesideTheTrace(String trace, String report) throws IOException {
    Outcome.of("report", Files.writeString(folder.resolve(trace), TRACE)).succeeded();

    assertThat(folder.resolve(report)).content().startsWith("<!DOCTYPE html>");
  }

  @Test
  void replacesOnlyAReport() throws IOException {
    Path trace = Files.writeString(folder.resolve("run.jsonl"), TRACE);
    for (String content :
        List.of("<root BTCPP_format='4'/>", TRACE, "<!DOCTYPE html><title>Belay</title>Notes")) {
      Path other = Files.writeString(folder.resolve("run.html"), content);

      Outcome.of("report", trace, "-o", other).refused(other + " exists and is not a report");
      Outcome.of("report", trace).refused("is not a report");

      assertThat(other).content().isEqualTo(content);
    }

    Path report = Files.createFile(folder.resolve("empty"));
    Outcome.of("report", trace, "-o", report).succeeded();
    String first = Files.readString(report);
    Files.writeString(trace, TRACE + TRACE);
    Outcome.of("report", trace, "-o", report).succeeded();
    assertThat(report).content().startsWith("<!DOCTYPE html>").isNotEqualTo(first);
  }

  @Test
  void saysWhatIsWrongWithAFile() throws IOException {
    Path trace = Files.writeString(folder.resolve("run.jsonl"), TRACE);

    Outcome.of("report", folder.resolve("none.jsonl")).refused("none.jsonl");
    Outcome.of("report", Files.writeString(folder.resolve("t.xml"), "<root/>"))
        .refused("is not a trace");
    Outcome.of("report", trace, "-o", folder.resolve("no/run.html")).refused("no/run.html");
  }
}
