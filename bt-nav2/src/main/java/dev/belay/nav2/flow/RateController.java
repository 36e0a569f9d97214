package dev.belay.nav2.flow;

import dev.belay.core.Decorator;
import dev.belay.core.Input;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import dev.belay.nav2.support.Checks;
import dev.belay.nav2.support.Stopwatch;

/** Lets its child start at most at a given rate, and is RUNNING in between. */
public final class RateController extends Decorator {
  private static final Input<Double> HZ =
      Port.input(
              "hz",
              Double.class,
              "How many times a second the child starts, counted from its last success. With"
                  + " 0, it runs only once")
          .withDefault(10.0);

  /** To register. */
  public static final NodeType TYPE =
      NodeType.decorator("RateController", RateController::new)
          .withDescription("Runs its child at a rate")
          .withPorts(HZ);

  private final Stopwatch sinceSuccess;
  private double period;

  private RateController(NodeConfig config) {
    super(config);
    Checks.literal(config, HZ, Checks::notNegative);
    sinceSuccess = new Stopwatch(config);
  }

  @Override
  protected Status tick() {
    boolean fresh = isFresh();
    if (fresh) {
      period = 1 / Checks.notNegative(HZ, read(HZ));
      sinceSuccess.restart();
    }
    markRunning();
    if (!fresh && childStatus() != Status.RUNNING && sinceSuccess.seconds() < period) {
      return Status.RUNNING;
    }
    Status result = tickChild();
    if (result == Status.SUCCESS) {
      sinceSuccess.restart();
    }
    return result;
  }

  @Override
  protected void remember(Memory memory) {
    period = memory.keep("period", period);
    sinceSuccess.remember(memory);
  }
}
