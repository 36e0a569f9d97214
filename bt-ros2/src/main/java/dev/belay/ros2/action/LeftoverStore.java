package dev.belay.ros2.action;

import java.time.Duration;
import java.util.List;

/**
 * Keeps a node's live goals where its next start finds them, even if every process was killed. It
 * is called while goals are sent and stopped, and must be quick and not throw. Ids that it lacks
 * are ignored.
 */
public interface LeftoverStore extends AutoCloseable {
  /**
   * A goal that an earlier run left.
   *
   * @param age how long ago it was stored
   * @param dormant whether it was {@linkplain #demote demoted}
   */
  record Leftover(Guard.Orphan goal, Duration age, boolean dormant) {}

  /** Keeps nothing. */
  LeftoverStore NONE =
      new LeftoverStore() {
        @Override
        public List<Leftover> takeOver() {
          return List.of();
        }

        @Override
        public void keep(Guard.Orphan goal) {}

        @Override
        public void demote(GoalId goal) {}

        @Override
        public void drop(GoalId goal) {}
      };

  /** Called once, at the start. It returns the goals of the runs that are over, and keeps them. */
  List<Leftover> takeOver();

  /** Called just before the goal is sent, and again if it is seen running after it was demoted. */
  void keep(Guard.Orphan goal);

  /**
   * The goal's end was only inferred, or it was released. It blocks no other goal unless it is seen
   * running.
   */
  void demote(GoalId goal);

  /** The goal is proved to have ended. */
  void drop(GoalId goal);

  /** Called at shutdown. What is still kept is for the next start. */
  @Override
  default void close() {}
}
