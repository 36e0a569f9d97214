package dev.belay.core;

import dev.belay.core.text.Wording;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * An action whose slow work runs on another thread. A halt interrupts the work, and the halt wait
 * includes the wait for its end. The node does not start its work again until the halted work has
 * ended.
 *
 * <p>The work runs on the {@link Executor} among the tree's services if there is one, and else on a
 * daemon thread of its own. It must not touch ports: read them in {@link #prepare}, and write them
 * in {@link #onResult}.
 *
 * @param <R> what the work produces
 */
public abstract class ThreadedAction<R extends @Nullable Object> extends StatefulAction {
  private final Executor executor;
  private @Nullable Job job;
  private CompletableFuture<?> lastJobEnded = CompletableFuture.completedFuture(true);

  protected ThreadedAction(NodeConfig config) {
    this(config, config.options().service(Executor.class).orElseGet(() -> ownThreads(config)));
  }

  /** Runs the work on this executor, whatever the tree's services hold. */
  protected ThreadedAction(NodeConfig config, Executor executor) {
    super(config);
    this.executor = executor;
  }

  /** Reads the ports, on the ticking thread, and returns the work to do. */
  protected abstract Callable<R> prepare();

  /** Takes the work's result, on the ticking thread. Not called after a halt. */
  protected abstract Status onResult(R result);

  /**
   * Takes what the work threw, on the ticking thread. By default this is an error in the tick;
   * override it to return FAILURE.
   */
  protected Status onError(Throwable error) {
    throw new IllegalStateException("its work failed: " + Wording.causeOf(error), error);
  }

  @Override
  public final boolean takesSeveralTicks() {
    return true;
  }

  @Override
  protected final Status onStart() {
    job = null;
    return onRunning();
  }

  @Override
  protected final Status onRunning() {
    Job running = job;
    if (running == null) {
      if (lastJobEnded.isDone()) {
        Job next = new Job(prepare());
        job = next;
        lastJobEnded = next.ended;
        // The work starts after the halt wait, and not at all if this tick halts this node.
        afterTick(next::submit);
      }
      return Status.RUNNING;
    }
    if (!running.ended.isDone()) {
      return Status.RUNNING;
    }
    job = null;
    try {
      return onResult(running.get());
    } catch (ExecutionException e) {
      return onError(Objects.requireNonNullElse(e.getCause(), e));
    } catch (InterruptedException e) {
      throw new AssertionError("a finished task does not wait", e);
    }
  }

  @Override
  protected final void onHalted() {
    if (job != null) {
      job.stop();
      joinHaltWait(job.ended);
      job = null;
    }
  }

  private static Executor ownThreads(NodeConfig config) {
    return work -> {
      var thread = new Thread(work, "belay-" + config.name());
      thread.setDaemon(true);
      thread.start();
    };
  }

  /** One run of the work. A FutureTask ensures that an interrupt reaches only this work. */
  private final class Job extends FutureTask<R> {
    /** Unlike the task's own end, this comes only when the work has really returned. */
    final CompletableFuture<Boolean> ended = new CompletableFuture<>();

    private final AtomicBoolean claimed = new AtomicBoolean();

    Job(Callable<R> work) {
      super(work);
    }

    void submit() {
      try {
        if (!claimed.get()) {
          executor.execute(this);
        }
      } catch (RuntimeException | OutOfMemoryError refused) {
        setException(refused);
        end();
      }
    }

    @Override
    public void run() {
      if (claimed.compareAndSet(false, true)) {
        try {
          super.run();
        } finally {
          if (isCancelled()) {
            // The interrupt was for the work, not for the pool's next task.
            Thread.interrupted();
          }
          end();
        }
      }
    }

    void stop() {
      cancel(true);
      if (claimed.compareAndSet(false, true)) {
        ended.complete(true);
      }
    }

    private void end() {
      ended.complete(true);
      wake();
    }
  }
}
