package dev.belay.core.nodes.time;

import dev.belay.core.Countdown;
import dev.belay.core.Decorator;
import dev.belay.core.Input;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import java.time.Duration;

/** Halts its child and fails if it takes too long. */
public final class Timeout extends Decorator {
  private static final Input<Duration> TIMEOUT =
      Port.input("msec", Duration.class, "How long the child may run; 0 is no limit").required();

  /** To register. */
  public static final NodeType TYPE =
      NodeType.decorator("Timeout", Timeout::new)
          .withDescription("Halts its child and fails if it takes too long.")
          .withPorts(TIMEOUT);

  private final Countdown countdown;
  private boolean limited;

  private Timeout(NodeConfig config) {
    super(config);
    countdown = new Countdown(config);
  }

  @Override
  protected Status tick() {
    if (status() != Status.RUNNING) {
      Duration limit = read(TIMEOUT);
      limited = !limit.isZero();
      if (limited) {
        countdown.start(limit);
      }
      markRunning();
    } else if (limited && countdown.isOver()) {
      resetChild("timed out");
      return Status.FAILURE;
    }
    return tickChild();
  }

  @Override
  protected void remember(Memory memory) {
    limited = memory.keep("limited", limited);
    memory.keep("timer", countdown);
  }
}
