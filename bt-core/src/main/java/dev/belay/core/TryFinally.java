package dev.belay.core;

import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs its first child, and then its second, however the first has ended. */
final class TryFinally extends Control {
  private static final Input<Duration> TIMEOUT =
      Port.input("timeout", Duration.class, "How long the cleanup may take")
          .withDefault(Duration.ofSeconds(10));
  private static final Output<String> CAUSE =
      Port.output(
          "cause",
          String.class,
          "Why the cleanup runs: SUCCESS, FAILURE, HALTED, ERROR or SHUTDOWN");

  static final NodeType TYPE =
      NodeType.control("TryFinally", TryFinally::new)
          .withDescription("Runs its work, and then its cleanup, even after a halt.")
          .withPorts(TIMEOUT, CAUSE)
          .withChildCount(2, 2);

  private enum Phase {
    NOT_STARTED,
    /** The node should start again, but its last cleanup is not over. */
    HELD,
    WORKING,
    /** The work has a result, which waits for the cleanup. */
    CLEANING
  }

  /**
   * On the steady clock: an exit waits for the cleanup, and a simulator may have exited already.
   */
  final Countdown timer;

  private Phase phase = Phase.NOT_STARTED;
  private Status result = Status.IDLE;
  private long limitNanos;
  private boolean threw;
  private boolean cleanupStarted;
  private @Nullable Cleanup cleanup;

  /** The cause of a cleanup that was under way when the progress was saved. */
  private Cleanup.@Nullable Cause restored;

  /** Why the cleanup of the work that is under way may not start. */
  @Nullable String barredFor;

  private TryFinally(NodeConfig config) {
    super(config);
    timer = new Countdown(config, config.options().steadyClock()::nanos);
    config.checkAtLoad(TIMEOUT, TryFinally::nanosOf);
  }

  private static long nanosOf(Duration timeout) {
    if (timeout.isZero()) {
      throw new IllegalArgumentException("must be above 0 ms, since an exit waits for the cleanup");
    }
    return TimeUnit.NANOSECONDS.convert(timeout);
  }

  @Override
  protected Status tick() {
    if (phase == Phase.NOT_STARTED || phase == Phase.HELD) {
      if (isCleaningUp()) {
        phase = Phase.HELD;
        return Status.RUNNING;
      }
      if (phase == Phase.HELD && hasCleanupFailed()) {
        return end(Status.FAILURE);
      }
      limitNanos = nanosOf(read(TIMEOUT));
      barredFor = null;
      phase = Phase.WORKING;
    }
    markRunning();
    if (phase == Phase.WORKING) {
      boolean hadStarted = childStatus(0) == Status.RUNNING;
      threw = true;
      result = tickChild(0);
      threw = false;
      if (result == Status.RUNNING) {
        return result;
      }
      if (result == Status.SKIPPED && !hadStarted) {
        return end(result);
      }
      phase = Phase.CLEANING;
      beginCleanup(
          switch (result) {
            case SUCCESS -> Cleanup.Cause.SUCCESS;
            case FAILURE -> Cleanup.Cause.FAILURE;
            default -> Cleanup.Cause.HALTED;
          });
    }
    if (cleanup != null) {
      engine.cleanups.tick(cleanup);
    }
    return isCleaningUp() ? Status.RUNNING : end(hasCleanupFailed() ? Status.FAILURE : result);
  }

  private boolean isCleaningUp() {
    return cleanup != null && !cleanup.isOver();
  }

  private boolean hasCleanupFailed() {
    return cleanup != null && cleanup.failure().isPresent();
  }

  private Status end(Status status) {
    if (status == Status.FAILURE && hasCleanupFailed()) {
      config.explainFailure(
          "", "its cleanup " + Objects.requireNonNull(cleanup).failure().orElseThrow());
    }
    onReset();
    resetChildren();
    return status;
  }

  @Override
  protected void onHalted() {
    if (phase == Phase.WORKING) {
      beginCleanup(
          switch (haltCause().orElseThrow().kind()) {
            case CLOSE -> Cleanup.Cause.SHUTDOWN;
            case ERROR -> Cleanup.Cause.ERROR;
            default -> threw ? Cleanup.Cause.ERROR : Cleanup.Cause.HALTED;
          });
    }
  }

  private void beginCleanup(Cleanup.Cause cause) {
    cleanupStarted = false;
    cleanup = engine.cleanups.add(this, cause);
  }

  /** Asked before each tick of the cleanup. The first call prepares the cleanup's start. */
  Optional<String> whyCleanupCannotRun() {
    if (cleanupStarted) {
      return timer.isOver()
          ? Optional.of("did not finish in " + limitNanos / 1_000_000 + " ms")
          : Optional.empty();
    }
    if (barredFor != null) {
      return Optional.of("was not started, since " + barredFor);
    }
    cleanupStarted = true;
    timer.start(Duration.ofNanos(limitNanos));
    write(CAUSE, Objects.requireNonNull(cleanup).cause().name());
    return Optional.empty();
  }

  @Override
  protected void onReset() {
    phase = Phase.NOT_STARTED;
  }

  @Override
  protected void remember(Memory memory) {
    // A cleanup that has ended outside this node's tick is not saved, but its result is.
    Status ending = phase == Phase.CLEANING && hasCleanupFailed() ? Status.FAILURE : result;
    result = memory.keep("result", ending);
    phase = memory.keep("phase", phase);
    limitNanos = memory.keep("limit", limitNanos);
    cleanupStarted = memory.keep("started", cleanupStarted);
    barredFor = memory.keep("barred", barredFor, String.class);
    restored =
        memory.keep(
            "cause",
            cleanup == null || cleanup.isOver() ? null : cleanup.cause(),
            Cleanup.Cause.class);
    memory.keep("timer", timer);
  }

  /** At the first tick after a restore. */
  void reviveCleanup() {
    if (restored != null) {
      cleanup = engine.cleanups.add(this, restored);
    }
  }
}
