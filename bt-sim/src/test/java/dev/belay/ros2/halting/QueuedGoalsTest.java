package dev.belay.ros2.halting;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.core.Tree;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.Guard;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Goals that wait behind one that a guard has not taken yet. */
class QueuedGoalsTest extends HaltingBench {
  private static final class SlowForTheFirst implements Guard {
    private GoalId first;

    @Override
    public void watch(Orphan goal) {
      first = first == null ? goal.id() : first;
    }

    @Override
    public Standing standing(Orphan goal) {
      return goal.id().equals(first)
          ? new Standing.Pending("it has not answered", ofSeconds(5))
          : new Standing.Covered();
    }

    @Override
    public void unwatch(GoalId goal) {}
  }

  private final RosContext ros =
      RosContext.builder(bench.network().join("guarded"), bench.ros().interfaces())
          .scheduler(clock)
          .guard(new SlowForTheFirst())
          .closeAtExit(false)
          .build();

  @AfterEach
  void close() {
    ros.close();
  }

  private Tree queued(String xml) {
    Tree tree = running(bench.tree(xml, bench.options().service(RosContext.class, ros)));
    assertThat(nav.goals()).isEmpty();
    return tree;
  }

  @Test
  void aHaltThatWithdrawsTheFirstDoesNotLetTheNextLeave() {
    Tree tree = queued("<Parallel><Nav/><Nav/></Parallel>");

    tree.halt();
    clock.advance(ofSeconds(1));

    assertThat(nav.goals()).isEmpty();
  }

  @Test
  void oneThatTheHaltDoesNotReachLeaves() {
    Tree tree = queued("<ParallelAll><Timeout msec='150'><Nav/></Timeout><Nav/></ParallelAll>");

    bench.tickFor(tree, ofMillis(100));

    assertThat(nav.goals()).hasSize(1);
  }
}
