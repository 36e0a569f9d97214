package dev.belay.cli.log;

import dev.belay.ros2.node.LogLevel;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;

/** Maps slf4j's levels to ROS's, which has no TRACE. */
final class SinkLogger extends LegacyAbstractLogger {
  private final transient Supplier<LogSink> sink;

  SinkLogger(String name, Supplier<LogSink> sink) {
    this.name = name;
    this.sink = sink;
  }

  private boolean passes(LogLevel level) {
    return level.compareTo(sink.get().threshold(name)) >= 0;
  }

  @Override
  public boolean isTraceEnabled() {
    return false;
  }

  @Override
  public boolean isDebugEnabled() {
    return passes(LogLevel.DEBUG);
  }

  @Override
  public boolean isInfoEnabled() {
    return passes(LogLevel.INFO);
  }

  @Override
  public boolean isWarnEnabled() {
    return passes(LogLevel.WARN);
  }

  @Override
  public boolean isErrorEnabled() {
    return passes(LogLevel.ERROR);
  }

  @Override
  protected @Nullable String getFullyQualifiedCallerName() {
    return null;
  }

  @Override
  protected void handleNormalizedLoggingCall(
      Level level,
      @Nullable Marker marker,
      String pattern,
      Object @Nullable [] arguments,
      @Nullable Throwable error) {
    String message = String.valueOf(MessageFormatter.basicArrayFormat(pattern, arguments));
    sink.get().write(LogLevel.valueOf(level.name()), name, message, error);
  }
}
