package dev.belay.it.simulation;

import dev.belay.ros2.action.GoalId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** One run of an action node, from its start to its end, as seen from outside the client. */
final class NodeRun {
  final boolean waitsForStop;
  final boolean movesRobot;
  final boolean usesBase;
  final List<GoalId> goals = new ArrayList<>();

  /** The runs that had ended by the end of this one's first tick; null until then. */
  List<NodeRun> predecessors;

  Duration firstSentAt;
  Duration endedAt;

  NodeRun(boolean waitsForStop, boolean movesRobot, boolean usesBase) {
    this.usesBase = usesBase;
    this.waitsForStop = waitsForStop;
    this.movesRobot = movesRobot;
  }
}
