package dev.belay.cli.process;

import dev.belay.core.Diagnostic;
import dev.belay.core.LoadException;
import dev.belay.core.TickException;
import dev.belay.mission.CheckpointException;
import dev.belay.msg.definition.InterfaceException;
import dev.belay.ros2.node.RosArgumentException;
import dev.belay.ros2.transport.TransportException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.ParameterException;

/** Turns what a command threw into a short message and an exit status. */
public final class Failures {
  private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

  private Failures() {}

  public static int report(Throwable error, Consumer<String> lines) {
    if (error instanceof LoadException load) {
      load.diagnostics().stream()
          .filter(Diagnostic::isError)
          .forEach(diagnostic -> lines.accept(diagnostic.toString()));
      return ExitStatus.BAD_INPUT;
    }
    if (error instanceof BadInput
        || error instanceof CheckpointException
        || error instanceof ParameterException
        || error instanceof InterfaceException
        || error instanceof RosArgumentException
        || error instanceof TransportException
        || error instanceof UncheckedIOException) {
      ("belay: " + error.getMessage()).lines().forEach(lines);
      return ExitStatus.BAD_INPUT;
    }
    if (error instanceof TickException) {
      lines.accept("belay: " + error.getMessage());
      LOG.debug("the tick failed", error);
    } else if (error instanceof OutOfMemoryError) {
      lines.accept("belay: out of memory: give Java more, as in BELAY_JAVA_OPTS=-Xmx2g");
    } else {
      lines.accept("belay: an unexpected error, which is a fault in Belay or in a plugin:");
      stackTrace(error).forEach(lines);
    }
    return ExitStatus.FAILURE;
  }

  static Stream<String> stackTrace(Throwable error) {
    StringWriter trace = new StringWriter();
    error.printStackTrace(new PrintWriter(trace));
    return trace.toString().lines();
  }
}
