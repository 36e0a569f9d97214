package dev.belay.ros2;

import dev.belay.core.Cleanup;
import dev.belay.core.Status;
import dev.belay.core.TreeObserver;
import dev.belay.core.time.Clock;
import java.util.function.Consumer;

/** What a context needs to know of one tree: its cleanups, and whether it is still being ticked. */
final class TreeWatch implements TreeObserver {
  private final Clock clock;
  private final Consumer<String> unfinished;
  private volatile long aliveAt;

  TreeWatch(Clock clock, Consumer<String> unfinished) {
    this.clock = clock;
    this.unfinished = unfinished;
  }

  /** When a tick last ended, or a cleanup began. */
  long aliveAt() {
    return aliveAt;
  }

  @Override
  public void onTickEnd(Status status) {
    aliveAt = clock.nanos();
  }

  @Override
  public void onCleanupBegin(Cleanup cleanup) {
    aliveAt = clock.nanos();
    GoalScope.of(cleanup.node().config()).add(cleanup);
  }

  @Override
  public void onCleanupEnd(Cleanup cleanup) {
    GoalScope.of(cleanup.node().config()).remove(cleanup);
    if (cleanup.failure().isPresent()) {
      unfinished.accept(cleanup.toString());
    }
  }
}
