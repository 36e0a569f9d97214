package dev.belay.monitor.trace;

/**
 * Stamps a trace's lines, and makes sure that the first line describes a tree. Only the worker's
 * thread writes.
 */
public final class TraceWriter {

  /** What the first line calls the format. */
  public static final String FORMAT = "belay-trace";

  /** The version of the format. */
  public static final int VERSION = 1;

  private final TraceSink sink;
  private final long originNanos;
  private boolean begun;

  public TraceWriter(TraceSink sink, long originNanos) {
    this.sink = sink;
    this.originNanos = originNanos;
  }

  /** A new line, for the caller to fill in and {@link #write}. */
  public TraceObject line(String event, long nanos) {
    TraceObject line = new TraceObject();
    if (event.equals("tree")) {
      line.with("format", FORMAT).with("version", VERSION);
    }
    return line.with("t", micros(nanos)).with("event", event);
  }

  /** Drops the lines that come before the first tree. */
  public void write(TraceObject line) {
    begun |= line.json.has("format");
    if (begun) {
      sink.write(line.json);
    }
  }

  public boolean hasBegun() {
    return begun;
  }

  /** A time on the monotonic clock, as the trace's lines have it. */
  public long micros(long nanos) {
    return (nanos - originNanos) / 1000;
  }
}
