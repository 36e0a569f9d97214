package dev.belay.core;

import static dev.belay.core.Trees.action;
import static dev.belay.core.Trees.node;
import static dev.belay.core.Trees.sequence;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Halting from other threads, and work on other threads. */
class ThreadsTest {
  private static final Output<Integer> ANSWER = Port.output("answer", Integer.class, "");

  private final TreeLoader loader = new TreeLoader(new NodeRegistry());

  /** Only a wake can bring a second tick, and only the end of the work can end a halt's wait. */
  private final TreeOptions patient =
      TreeOptions.builder().tickPeriod(Duration.ofHours(1)).haltBudget(Duration.ofHours(1)).build();

  private final Semaphore started = new Semaphore(0);
  private final List<Thread> haltedOn = new CopyOnWriteArrayList<>();

  private final class Endless extends StatefulAction {
    Endless(NodeConfig config) {
      super(config);
    }

    @Override
    protected Status onStart() {
      started.release();
      return Status.RUNNING;
    }

    @Override
    protected Status onRunning() {
      return Status.RUNNING;
    }

    @Override
    protected void onHalted() {
      haltedOn.add(Thread.currentThread());
    }
  }

  private NodeSpec endless() {
    return node(NodeType.action("Endless", Endless::new));
  }

  private static NodeSpec threaded(Callable<Integer> work) {
    Function<NodeConfig, Leaf> factory =
        config ->
            new ThreadedAction<Integer>(config) {
              @Override
              protected Callable<Integer> prepare() {
                return work;
              }

              @Override
              protected Status onResult(Integer result) {
                write(ANSWER, result);
                return Status.SUCCESS;
              }
            };
    return node(NodeType.action("Work", factory).withPorts(ANSWER)).withKey(ANSWER, "answer");
  }

  private static FutureTask<Status> inBackground(Callable<Status> loop) {
    var task = new FutureTask<>(loop);
    new Thread(task, "loop").start();
    return task;
  }

  @Test
  void aHaltFromAnotherThreadRunsOnTheLoopAndEndsIt() throws Exception {
    Tree tree = loader.build(endless(), patient);
    FutureTask<Status> loop = inBackground(tree::run);
    started.acquire();
    assertThatThrownBy(tree::tick).isInstanceOf(IllegalStateException.class);
    tree.halt();
    assertThat(haltedOn).extracting(Thread::getName).containsExactly("loop");
    assertThat(loop.get()).isEqualTo(Status.IDLE);
    assertThat(started.availablePermits()).isZero();
  }

  @Test
  void tryHaltGivesUpOnAStuckTickAndTheHaltFollowsIt() throws Exception {
    var stuck = new Semaphore(0);
    var release = new Semaphore(0);
    NodeSpec block =
        action(
            "block",
            node -> {
              stuck.release();
              release.acquireUninterruptibly();
              return Status.SUCCESS;
            });
    Tree tree = loader.build(sequence(block, endless()), patient);
    FutureTask<Status> tick = inBackground(tree::tick);
    stuck.acquire();
    assertThat(tree.tryHalt(Duration.ofMillis(1))).isFalse();
    release.release();
    assertThat(tick.get()).isEqualTo(Status.IDLE);
    assertThat(haltedOn).hasSize(1);
  }

  @Test
  void whicheverWinsTheRaceWithRunNothingIsLeftRunning() throws Exception {
    for (int round = 0; round < 300; round++) {
      Tree tree = loader.build(endless(), patient);
      FutureTask<Status> loop = inBackground(tree::run);
      FutureTask<Status> rival =
          inBackground(
              () -> {
                tree.halt();
                return Status.IDLE;
              });
      if (round % 2 == 0) {
        tree.close();
      }
      assertThat(List.of(loop.get(), rival.get())).containsOnly(Status.IDLE);
      assertThat(haltedOn).hasSize(started.availablePermits());
    }
  }

  @Test
  void finishedWorkWakesTheLoop() {
    Tree tree = loader.build(threaded(() -> 42), patient);
    assertThat(tree.run()).isEqualTo(Status.SUCCESS);
    assertThat(tree.blackboard().get("answer")).contains(42);
  }

  @Test
  void workThatThrowsIsAnErrorOfItsNode() {
    Tree tree =
        loader.build(
            threaded(
                () -> {
                  throw new IOException("disk full");
                }),
            patient);
    assertThatThrownBy(tree::run).hasMessageEndingWith("Work::1: its work failed: disk full");
  }

  @Test
  void aHaltInterruptsTheWorkAndWaitsForIt() throws Exception {
    var interrupted = new AtomicBoolean();
    Callable<Integer> work =
        () -> {
          try {
            started.release();
            new CountDownLatch(1).await();
          } catch (InterruptedException e) {
            interrupted.set(true);
          }
          return 1;
        };
    Tree tree = loader.build(threaded(work), patient);
    tree.tick();
    started.acquire();
    tree.halt();
    assertThat(interrupted).isTrue();
    assertThat(tree.blackboard().get("answer")).isEmpty();
  }

  @Test
  void stubbornWorkCostsOneBudgetAndIsNotStartedTwice() throws Exception {
    var release = new Semaphore(0);
    var submitted = new AtomicInteger();
    Executor executor =
        job -> {
          submitted.incrementAndGet();
          new Thread(job).start();
        };
    Callable<Integer> work =
        () -> {
          started.release();
          release.acquireUninterruptibly();
          return submitted.get();
        };
    Tree tree =
        loader.build(
            threaded(work),
            patient.toBuilder()
                .haltBudget(Duration.ZERO)
                .service(Executor.class, executor)
                .build());
    tree.tick();
    started.acquire();
    tree.halt();
    assertThat(tree.tick()).isEqualTo(Status.RUNNING);
    assertThat(submitted).hasValue(1);
    release.release(2);
    assertThat(tree.run()).isEqualTo(Status.SUCCESS);
    assertThat(tree.blackboard().get("answer")).contains(2);
  }

  @Test
  void queuedWorkThatIsHaltedNeverRunsAndIsNotWaitedFor() {
    List<Runnable> queue = new ArrayList<>();
    var runs = new AtomicInteger();
    Tree tree =
        loader.build(
            threaded(runs::incrementAndGet),
            patient.toBuilder().service(Executor.class, queue::add).build());
    tree.tick();
    tree.halt();
    assertThat(queue).hasSize(1);
    queue.forEach(Runnable::run);
    assertThat(runs).hasValue(0);
  }
}
