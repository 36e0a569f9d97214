package dev.belay.core;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The nodes that follow the tree's clock. */
final class Timed {
  static final Input<Duration> TIMEOUT =
      Port.input("msec", Duration.class, "How long the child may run; 0 is no limit").required();
  static final Input<Duration> DELAY =
      Port.input("delay_msec", Duration.class, "How long to wait first").required();
  static final Input<Duration> SLEEP =
      Port.input("msec", Duration.class, "How long to wait").required();

  private Timed() {}

  /**
   * Counts down by the clock's forward steps, so time that goes back neither ends nor extends it.
   */
  private static final class Countdown {
    private final Clock clock;
    private final Pacer pacer;
    private long last;
    private long left;

    Countdown(NodeConfig config) {
      clock = config.clock();
      pacer = config.engine().pacer;
    }

    void start(Duration time) {
      last = clock.nanos();
      left = TimeUnit.NANOSECONDS.convert(time);
      pacer.wakeWithin(left);
    }

    boolean isOver() {
      long now = clock.nanos();
      left -= Math.min(left, Math.max(0, now - last));
      last = now;
      if (left > 0) {
        pacer.wakeWithin(left);
      }
      return left <= 0;
    }
  }

  static final class Sleep extends StatefulAction {
    private final Countdown countdown;

    Sleep(NodeConfig config) {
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
  }

  static final class Timeout extends Decorator {
    private final Countdown countdown;
    private boolean limited;

    Timeout(NodeConfig config) {
      super(config);
      countdown = new Countdown(config);
    }

    @Override
    protected Status tick() {
      if (!isRunning()) {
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
  }

  static final class Delay extends Decorator {
    private final Countdown countdown;
    private boolean started;

    Delay(NodeConfig config) {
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
  }
}
