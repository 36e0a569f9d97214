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

/** Waits, and then runs its child. */
public final class Delay extends Decorator {
  private static final Input<Duration> DELAY =
      Port.input("delay_msec", Duration.class, "How long to wait before the child starts")
          .required();

  /** To register. */
  public static final NodeType TYPE =
      NodeType.decorator("Delay", Delay::new)
          .withDescription("Waits, and then runs its child.")
          .withPorts(DELAY);

  private final Countdown countdown;
  private boolean started;

  private Delay(NodeConfig config) {
    super(config);
    countdown = new Countdown(config);
  }

  @Override
  protected Status tick() {
    if (!started) {
      countdown.start(read(DELAY));
      started = true;
      return Status.RUNNING;
    }
    markRunning();
    Status result = countdown.isOver() ? tickChild() : Status.RUNNING;
    started = !result.isCompleted();
    return result;
  }

  @Override
  protected void onReset() {
    started = false;
  }

  @Override
  protected void remember(Memory memory) {
    started = memory.keep("started", started);
    memory.keep("timer", countdown);
  }
}
