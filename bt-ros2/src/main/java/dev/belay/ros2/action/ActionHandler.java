package dev.belay.ros2.action;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * The application's side of an {@link ActionServer}. Its methods run on the transport's thread and
 * must be brief: a server that works inside them cannot receive a cancel.
 */
@FunctionalInterface
public interface ActionHandler<G, F, R> {
  /**
   * Decides whether to take a goal, now or later. If this throws or the stage fails, the goal is
   * rejected.
   */
  default CompletionStage<Boolean> accept(G goal) {
    return CompletableFuture.completedStage(true);
  }

  /** Starts an accepted goal, to be ended from any thread. If this throws, the goal is aborted. */
  void start(ServerGoal<G, F, R> goal);

  /** Decides whether a goal may be cancelled. If so, {@link ServerGoal#cancelRequest} completes. */
  default boolean allowCancel(ServerGoal<G, F, R> goal) {
    return true;
  }
}
