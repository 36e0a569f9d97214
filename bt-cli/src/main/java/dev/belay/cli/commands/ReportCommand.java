package dev.belay.cli.commands;

import dev.belay.cli.process.BadInput;
import dev.belay.cli.process.ExitStatus;
import dev.belay.cli.process.Invocation;
import dev.belay.cli.process.Terminal;
import dev.belay.monitor.Report;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Make a recorded run into one HTML file.", sortOptions = false)
public final class ReportCommand implements Subcommand {
  @Parameters(paramLabel = "TRACE", description = "A file that --trace wrote.")
  private Path trace = Path.of("");

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description =
          "The file to write. By default, run.jsonl gives run.html. An existing file is replaced"
              + " only if it is a report or empty.")
  private @Nullable Path output;

  @Override
  public int execute(Invocation invocation) {
    Path report =
        output == null
            ? Path.of(trace.toString().replaceFirst("(?<=[^/])\\.[^./]+$", "") + ".html")
            : output;
    try {
      Report.write(trace, report);
    } catch (IOException e) {
      throw new BadInput(String.valueOf(e.getMessage()), e);
    }
    invocation.err().println(Terminal.escape("Wrote " + report));
    return ExitStatus.SUCCESS;
  }
}
