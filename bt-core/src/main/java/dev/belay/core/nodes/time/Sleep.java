package dev.belay.core.nodes.time;

import dev.belay.core.Countdown;
import dev.belay.core.Input;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.StatefulAction;
import dev.belay.core.Status;
import java.time.Duration;

/** Waits, and then succeeds. */
public final class Sleep extends StatefulAction {
  private static final Input<Duration> SLEEP =
      Port.input("msec", Duration.class, "How long to wait").required();

  /** To register. */
  public static final NodeType TYPE =
      NodeType.action("Sleep", Sleep::new)
          .withDescription("Waits, and then succeeds.")
          .withPorts(SLEEP);

  private final Countdown countdown;

  private Sleep(NodeConfig config) {
    super(config);
    countdown = new Countdown(config);
  }

  @Override
  protected Status onStart() {
    Duration time = read(SLEEP);
    if (time.isZero()) {
      return Status.SUCCESS;
    }
    countdown.start(time);
    return Status.RUNNING;
  }

  @Override
  protected Status onRunning() {
    return countdown.isOver() ? Status.SUCCESS : Status.RUNNING;
  }

  @Override
  protected void onHalted() {}

  @Override
  protected Status onResume() {
    return onRunning();
  }

  @Override
  protected void remember(Memory memory) {
    memory.keep("timer", countdown);
  }
}
