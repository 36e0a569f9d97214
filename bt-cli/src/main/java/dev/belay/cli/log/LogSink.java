package dev.belay.cli.log;

import dev.belay.ros2.node.LogLevel;
import org.jspecify.annotations.Nullable;

/** Where log lines go. It is called on any thread, the ticking one included. */
public interface LogSink {
  /** The lowest severity that a logger lets through. */
  LogLevel threshold(String logger);

  /** Takes a line that reached its logger's threshold. */
  void write(LogLevel level, String logger, String message, @Nullable Throwable error);
}
