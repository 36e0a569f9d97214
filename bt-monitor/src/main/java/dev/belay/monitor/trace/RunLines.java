package dev.belay.monitor.trace;

import dev.belay.monitor.output.Worker;
import java.util.function.UnaryOperator;

/** Queues the lines of one run. Their details are filled in later, on the worker's thread. */
record RunLines(int run, Worker worker, TraceWriter writer) {
  /** Returns whether there was room. */
  boolean offer(String event, long nanos, UnaryOperator<TraceObject> details) {
    return worker.offer(later(event, nanos, details));
  }

  /** As {@link #offer}, with room in reserve. */
  boolean offerImportant(String event, long nanos, UnaryOperator<TraceObject> details) {
    return worker.offerImportant(later(event, nanos, details));
  }

  private Runnable later(String event, long nanos, UnaryOperator<TraceObject> details) {
    return () -> writer.write(details.apply(line(event, nanos)));
  }

  /** For the worker's thread. */
  TraceObject line(String event, long nanos) {
    return writer.line(event, nanos).with("run", run);
  }
}
