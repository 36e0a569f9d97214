package dev.belay.monitor.trace;

import com.google.gson.JsonObject;

/** Where a trace's lines go. One thread calls it, and that thread may be held up. */
public interface TraceSink {
  /** What to call it in a log. */
  String name();

  /** Takes one line. */
  void write(JsonObject line);

  /** Passes on what has been written. {@code micros} is the trace's present time. */
  void flush(long micros);

  void close();
}
