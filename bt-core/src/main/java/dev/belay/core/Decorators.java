package dev.belay.core;

import java.util.Objects;

/** The decorators with little or no state. */
final class Decorators {
  private Decorators() {}

  /** SubTree. */
  static final class PassThrough extends Decorator {
    PassThrough(NodeConfig config) {
      super(config);
    }

    @Override
    protected Status tick() {
      markRunning();
      return tickChild();
    }
  }

  /** Inverter, ForceSuccess and ForceFailure. */
  static final class Mapping extends Decorator {
    private final Status forSuccess;
    private final Status forFailure;

    Mapping(NodeConfig config, Status forSuccess, Status forFailure) {
      super(config);
      this.forSuccess = forSuccess;
      this.forFailure = forFailure;
    }

    @Override
    protected Status tick() {
      markRunning();
      Status result = tickChild();
      return result == Status.SUCCESS ? forSuccess : result == Status.FAILURE ? forFailure : result;
    }
  }

  /** KeepRunningUntilFailure. */
  static final class KeepRunning extends Decorator {
    KeepRunning(NodeConfig config) {
      super(config);
    }

    @Override
    protected Status tick() {
      markRunning();
      return tickChild() == Status.FAILURE ? Status.FAILURE : Status.RUNNING;
    }
  }

  /** Remembers its child's result for as long as the tree lives. */
  static final class RunOnce extends Decorator {
    static final Input<Boolean> THEN_SKIP =
        Port.input("then_skip", Boolean.class, "Whether it is then skipped, or repeats its result")
            .withDefault(true);

    private Status result = Status.IDLE;

    RunOnce(NodeConfig config) {
      super(config);
    }

    @Override
    protected Status tick() {
      if (result.isCompleted()) {
        return Objects.equals(config.tryRead(THEN_SKIP), false) ? result : Status.SKIPPED;
      }
      markRunning();
      result = tickChild();
      return result;
    }
  }
}
