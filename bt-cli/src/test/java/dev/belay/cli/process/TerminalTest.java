package dev.belay.cli.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class TerminalTest {
  @Test
  void controlCharactersStayText() {
    assertThat(Terminal.escape("a\033[2J\r\nb\u009b é")).isEqualTo("a\\x1b[2J\\x0d\\nb\\x9b é");
  }

  @Test
  void aStalledReaderBlocksNobodyAndLostLinesAreCounted() {
    var stalled = new CompletableFuture<Boolean>();
    var resume = new CompletableFuture<Boolean>();
    var notice = new CompletableFuture<String>();
    StringWriter out =
        new StringWriter() {
          @Override
          public void flush() {
            stalled.complete(true);
            resume.join();
          }
        };
    StringWriter err =
        new StringWriter() {
          @Override
          public void flush() {
            notice.complete(toString());
          }
        };
    Terminal terminal = new Terminal(new PrintWriter(out), new PrintWriter(err));
    terminal.out("first");
    stalled.join();

    for (int i = 0; i < Terminal.BACKLOG + 7; i++) {
      terminal.out("more");
    }
    resume.complete(true);

    assertThat(notice.join()).startsWith("belay: 7 lines were dropped");
    assertThat(out.toString()).hasLineCount(Terminal.BACKLOG + 1);
  }
}
