package dev.belay.nav2.flow;

import dev.belay.core.Control;
import dev.belay.core.Input;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeConfigException;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.interfaces.std_srvs.Trigger;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Remapping;
import dev.belay.ros2.transport.ServiceHandler;
import dev.belay.ros2.transport.TransportException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.function.Consumer;

/**
 * Halts its first child when one service is called, and starts it again when another is called. Its
 * other children, if it has them, run during the pause, before it and after it.
 */
public final class PauseResumeController extends Control {
  private static final Input<String> PAUSE_SERVICE =
      Port.input(
              "pause_service_name",
              String.class,
              "The std_srvs/Trigger service that pauses the node")
          .required();
  private static final Input<String> RESUME_SERVICE =
      Port.input("resume_service_name", String.class, "The service that resumes the node")
          .required();

  /** To register. */
  public static final NodeType TYPE =
      NodeType.control("PauseResumeController", PauseResumeController::new)
          .withDescription(
              "Halts its first child when one service is called, and restarts it when another"
                  + " is called. Its other children run during, before and after the pause")
          .withChildCount(1, 4)
          .withPorts(PAUSE_SERVICE, RESUME_SERVICE);

  private static final int MOST_WAITING = 16;

  /** Each with the index of its child. */
  private enum Phase {
    WORKING(0),
    PAUSED(1),
    PAUSING(2),
    RESUMING(3);

    final int child;

    Phase(int child) {
      this.child = child;
    }
  }

  /**
   * @param answer takes why the call was refused, or empty text
   */
  private record Call(boolean pauses, Consumer<String> answer) {}

  /** A call waits for the node's next tick, so that a pause just before its start is not lost. */
  private final Queue<Call> calls = new ArrayBlockingQueue<>(MOST_WAITING);

  private final List<Endpoint> services = new ArrayList<>();
  private Phase phase = Phase.WORKING;

  private PauseResumeController(NodeConfig config) {
    super(config);
    RosContext ros = config.service(RosContext.class);
    try {
      String pause = ros.resolve(Remapping.Kind.SERVICE, config.read(PAUSE_SERVICE));
      String resume = ros.resolve(Remapping.Kind.SERVICE, config.read(RESUME_SERVICE));
      if (pause.equals(resume)) {
        throw new IllegalArgumentException("both its services are named " + pause);
      }
      if (!config.isCheckOnly()) {
        serve(ros, pause, /* pauses= */ true);
        serve(ros, resume, /* pauses= */ false);
      }
    } catch (IllegalArgumentException | TransportException e) {
      onClosed();
      throw new NodeConfigException(String.valueOf(e.getMessage()));
    }
  }

  private void serve(RosContext ros, String name, boolean pauses) {
    ServiceLayout layout = ros.interfaces().service(Trigger.TYPE.name());
    ServiceHandler handler =
        (request, reply) -> {
          var call =
              new Call(
                  pauses,
                  refusal ->
                      reply.accept(
                          layout
                              .response()
                              .convert(new Trigger.Response(refusal.isEmpty(), refusal))));
          if (calls.offer(call)) {
            wake();
          } else {
            call.answer.accept("too many calls are waiting for a tick");
          }
        };
    services.add(ros.transport().serve(name, layout, handler));
  }

  @Override
  protected Status tick() {
    markRunning();
    for (int waiting = calls.size(); waiting > 0; waiting--) {
      Call call = calls.remove();
      String refusal = take(call);
      // By then the halted child's cancels have been sent.
      afterTick(() -> call.answer.accept(refusal));
    }
    Status status = phase.child < childCount() ? tickChild(phase.child) : Status.SUCCESS;
    if (status == Status.RUNNING) {
      return status;
    }
    if (status == Status.FAILURE || phase == Phase.WORKING) {
      resetChildren();
      onReset();
      return status == Status.FAILURE ? status : Status.SUCCESS;
    }
    if (phase != Phase.PAUSED) {
      enter(phase == Phase.PAUSING ? Phase.PAUSED : Phase.WORKING, "its child ended");
    }
    return Status.RUNNING;
  }

  private String take(Call call) {
    if (call.pauses == (phase == Phase.PAUSED)) {
      return call.pauses ? "it is paused already" : "it is not paused";
    }
    if (phase != Phase.PAUSING) {
      enter(
          call.pauses ? Phase.PAUSING : Phase.RESUMING,
          call.pauses ? "it was paused" : "it was resumed");
    }
    return "";
  }

  private void enter(Phase next, String rule) {
    resetChildren(rule);
    phase = next;
  }

  @Override
  protected void onReset() {
    phase = Phase.WORKING;
  }

  @Override
  protected void remember(Memory memory) {
    phase = memory.keep("phase", phase);
  }

  @Override
  protected void onClosed() {
    calls.forEach(call -> call.answer.accept("its tree has ended"));
    calls.clear();
    services.forEach(Endpoint::close);
  }
}
