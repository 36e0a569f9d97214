package dev.belay.ros2.action;

/** Is told of every goal of a context, in order, on its callback thread. */
@FunctionalInterface
public interface GoalObserver {
  /** Takes one event. The handle may already show later ones. */
  void onGoalEvent(GoalHandle<?, ?> goal, GoalEvent event);
}
