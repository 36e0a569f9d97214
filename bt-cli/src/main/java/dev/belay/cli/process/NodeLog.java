package dev.belay.cli.process;

import dev.belay.cli.log.LogSink;
import dev.belay.mission.BelayNode;
import dev.belay.ros2.node.LogLevel;
import dev.belay.ros2.node.RosArguments;
import dev.belay.ros2.transport.NodeName;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Sends log lines and progress to the terminal and to {@code /rosout}, as {@code --ros-args} says.
 */
public final class NodeLog implements LogSink {
  private static final String PROGRESS = "dev.belay.progress";

  private final Terminal terminal;
  private final RosArguments arguments;
  private final NodeName name;
  private final Map<String, LogLevel> thresholds = new ConcurrentHashMap<>();
  private volatile @Nullable BelayNode rosout;

  NodeLog(Terminal terminal, RosArguments arguments, NodeName name) {
    this.terminal = terminal;
    this.arguments = arguments;
    this.name = name;
  }

  void publishThrough(BelayNode node) {
    rosout = node;
  }

  @Override
  public LogLevel threshold(String logger) {
    // Some revisions of rcljava log each library that they load, hundreds of lines.
    LogLevel usual = logger.startsWith("org.ros2.rcljava") ? LogLevel.WARN : LogLevel.INFO;
    return thresholds.computeIfAbsent(logger, key -> arguments.logLevel(name, key).orElse(usual));
  }

  @Override
  public void write(LogLevel level, String logger, String message, @Nullable Throwable error) {
    String text = error == null ? message : message + ": " + error;
    if (arguments.logsToConsole()) {
      terminal.err("[" + level + "] " + text);
      if (error != null && threshold(logger) == LogLevel.DEBUG) {
        Failures.stackTrace(error).skip(1).forEach(terminal::err);
      }
    }
    publish(level, logger, text);
  }

  /** Progress counts as INFO, but goes to standard output. */
  public void progress(String line) {
    if (threshold(PROGRESS).compareTo(LogLevel.INFO) <= 0) {
      if (arguments.logsToConsole()) {
        terminal.out(line);
      }
      publish(LogLevel.INFO, PROGRESS, line.strip());
    }
  }

  private void publish(LogLevel level, String logger, String text) {
    BelayNode node = rosout;
    if (node != null) {
      // Not on the caller's thread, which may be in the middle of a halt.
      node.ros().scheduler().dispatch(() -> node.services().log(level, logger, text));
    }
  }
}
