package dev.belay.monitor;

import com.google.gson.JsonObject;

/** Stamps a trace's lines, and sees that the first is a tree. Only the worker's thread writes. */
final class TraceWriter {
  static final String FORMAT = "belay-trace";
  static final int VERSION = 1;

  private final TraceSink sink;
  private final long originNanos;
  private boolean begun;

  TraceWriter(TraceSink sink, long originNanos) {
    this.sink = sink;
    this.originNanos = originNanos;
  }

  /** A new line, for the caller to fill in and {@link #write}. */
  JsonObject line(String event, long nanos) {
    JsonObject line = new JsonObject();
    if (event.equals("tree")) {
      line.addProperty("format", FORMAT);
      line.addProperty("version", VERSION);
    }
    line.addProperty("t", micros(nanos));
    line.addProperty("event", event);
    return line;
  }

  void write(JsonObject line) {
    begun |= line.has("format");
    if (begun) {
      sink.write(line);
    }
  }

  boolean hasBegun() {
    return begun;
  }

  long micros(long nanos) {
    return (nanos - originNanos) / 1000;
  }
}
