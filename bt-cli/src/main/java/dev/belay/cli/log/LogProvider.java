package dev.belay.cli.log;

import dev.belay.ros2.node.LogLevel;
import org.jspecify.annotations.Nullable;
import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.helpers.NOPMDCAdapter;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/**
 * Hands every log line to one {@link LogSink}. slf4j-simple cannot feed {@code /rosout}, and
 * java.util.logging drops its handlers as the JVM exits, which is when goals are being cancelled.
 */
public final class LogProvider implements SLF4JServiceProvider, ILoggerFactory {
  private final IMarkerFactory markers = new BasicMarkerFactory();
  private final MDCAdapter context = new NOPMDCAdapter();
  private volatile LogSink sink = new StandardError();

  /** For {@link java.util.ServiceLoader}. */
  public LogProvider() {}

  /** Sends this process's log to a sink from now on. */
  public static void redirect(LogSink sink) {
    if (LoggerFactory.getILoggerFactory() instanceof LogProvider provider) {
      provider.sink = sink;
    }
  }

  @Override
  public Logger getLogger(String name) {
    return new SinkLogger(name, () -> sink);
  }

  @Override
  public ILoggerFactory getLoggerFactory() {
    return this;
  }

  @Override
  public IMarkerFactory getMarkerFactory() {
    return markers;
  }

  @Override
  public MDCAdapter getMDCAdapter() {
    return context;
  }

  @Override
  public String getRequestedApiVersion() {
    return "2.0.99";
  }

  @Override
  public void initialize() {}

  /** For a process that names no sink, such as the guardian. */
  private static final class StandardError implements LogSink {
    @Override
    public LogLevel threshold(String logger) {
      return LogLevel.WARN;
    }

    @Override
    public void write(LogLevel level, String logger, String message, @Nullable Throwable error) {
      System.err.println("[" + level + "] " + message + (error == null ? "" : ": " + error));
    }
  }
}
