package dev.belay.monitor.trace;

import dev.belay.core.Tree;

/** Records a robot and its map in one trace. */
public interface RobotRecorder {
  /** Called with each tree before its first tick. */
  default void watch(Tree tree) {}

  /** Writes what has changed. For the worker's thread. */
  void sample(long nanos);

  /** Called after the last sample. */
  default void close() {}

  /** Rounds to a millimetre or a milliradian. */
  static double round(double value) {
    return Math.round(value * 1000) / 1000.0;
  }
}
