package dev.belay.ros2.nodes;

import dev.belay.core.Input;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.PortException;
import dev.belay.core.StatefulAction;
import dev.belay.core.Status;
import dev.belay.ros2.ErrorPorts;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;

/** RUNNING until a lifecycle node answers that it is in a state. */
final class WaitForLifecycleState extends StatefulAction {
  private static final Input<String> STATE =
      Port.input("state", String.class, "unconfigured, inactive, active or finalized")
          .withDefault("active");
  private static final Input<Duration> TIMEOUT =
      Port.input("timeout", Duration.class, "How long to wait; 0 for no limit")
          .withDefault(Duration.ZERO);

  static final NodeType TYPE =
      NodeType.action("WaitForLifecycleState", WaitForLifecycleState::new)
          .withPorts(
              StateInquiry.NODE_NAME,
              STATE,
              TIMEOUT,
              RosPorts.DISCOVERY_TIMEOUT,
              StateInquiry.CURRENT_STATE,
              ErrorPorts.ERROR,
              ErrorPorts.ERROR_MSG)
          .withDescription("Waits until a lifecycle node is in a state");

  private final StateInquiry inquiry;
  private final ErrorPorts errors;
  private LifecycleState wanted = LifecycleState.ACTIVE;
  private long timeout;
  private long waited;
  private long lastTick;

  private WaitForLifecycleState(NodeConfig config) {
    super(config);
    config.checkAtLoad(STATE, LifecycleState::named);
    inquiry = new StateInquiry(config, this::wake);
    errors = new ErrorPorts(config);
  }

  @Override
  public boolean takesSeveralTicks() {
    return true;
  }

  @Override
  protected Status onStart() {
    waited = 0;
    return onResume();
  }

  @Override
  protected Status onResume() {
    try {
      wanted = LifecycleState.named(read(STATE));
      timeout = RosPorts.nanos(config(), TIMEOUT);
      inquiry.begin();
    } catch (IllegalArgumentException | PortException | TransportException e) {
      return errors.fail(e);
    }
    lastTick = config().clock().nanos();
    return onRunning();
  }

  @Override
  protected Status onRunning() {
    Status status = Status.FAILURE;
    try {
      status = look();
      return status;
    } finally {
      if (status != Status.RUNNING) {
        inquiry.end();
      }
    }
  }

  private Status look() {
    LifecycleState state = inquiry.poll().orElse(null);
    if (state == wanted) {
      return errors.clear();
    }
    if (state == LifecycleState.FINALIZED) {
      return errors.fail(
          FailureReason.WRONG_STATE, inquiry.node() + " is finalized, and will never be " + wanted);
    }
    // Summed tick by tick, since simulated time can go back.
    long now = config().clock().nanos();
    waited += Math.max(0, now - lastTick);
    lastTick = now;
    if (timeout == 0 || waited < timeout) {
      return inquiry.awaitPresence(errors);
    }
    return inquiry.label().isEmpty() || !inquiry.isPresent()
        ? inquiry.failAsSilent(timeout, errors)
        : errors.fail(
            FailureReason.WRONG_STATE,
            "%s is %s, and not %s, after %s"
                .formatted(inquiry.node(), inquiry.label(), wanted, RosPorts.millis(timeout)));
  }

  @Override
  protected void onHalted() {
    inquiry.end();
  }

  @Override
  protected void remember(Memory memory) {
    waited = memory.keep("waited", waited);
  }
}
