package dev.belay.monitor.trace;

import dev.belay.core.NodeConfig;
import dev.belay.core.time.Clock;
import dev.belay.msg.Message;
import dev.belay.ros2.internal.ServiceCalls;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Records the service calls of one tree's nodes. For the ticking thread. */
final class CallRecorder implements ServiceCalls.Observer {
  /** A class and not a lambda, so that it can be loaded early: see {@link RunRecorder}. */
  record Unanswered(long call, Causes.Verdict ending) implements UnaryOperator<TraceObject> {
    @Override
    public TraceObject apply(TraceObject line) {
      return ending.addReasonTo(line.with("call", call).with("step", "unanswered"));
    }
  }

  private final Clock clock;
  private final RunLines lines;

  /** The number of the call that each node waits for. */
  private final Map<NodeConfig, Long> open = new HashMap<>();

  private long calls;

  CallRecorder(Clock clock, RunLines lines) {
    this.clock = clock;
    this.lines = lines;
  }

  @Override
  public void onRequest(NodeConfig node, String service, Message request) {
    long call = ++calls;
    Long abandoned = open.put(node, call);
    if (abandoned != null) {
      lines.offerImportant(
          "call", clock.nanos(), line -> line.with("call", abandoned).with("step", "unanswered"));
    }
    lines.offerImportant(
        "call",
        clock.nanos(),
        line ->
            line.with("call", call)
                .with("step", "sent")
                .with("node", node.uid())
                .with("service", service)
                .with("request", Values.toJson(request)));
  }

  @Override
  public void onResponse(NodeConfig node, Message response, long ageNanos) {
    Long call = open.remove(node);
    if (call != null) {
      lines.offerImportant(
          "call",
          clock.nanos() - ageNanos,
          line ->
              line.with("call", call)
                  .with("step", "answered")
                  .with("value", Values.toJson(response)));
    }
  }

  /** A node has ended or was halted, so it waits no longer. */
  void ended(Causes.Verdict ending, long nanos) {
    Long call = open.remove(ending.node().config());
    if (call != null) {
      lines.offerImportant("call", nanos, new Unanswered(call, ending));
    }
  }
}
