package dev.belay.it.simulation;

import dev.belay.ros2.action.GoalId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * One run of an action node, as seen from outside the client: from its start or its resuming, to
 * its end or its pause.
 */
final class NodeRun {
  final Branch branch;
  final boolean waitsForStop;
  final boolean movesRobot;
  final boolean resumable;
  final List<GoalId> goals = new ArrayList<>();

  /** The paused run that this one goes on from, or null. */
  final NodeRun resumes;

  private final List<String> resources;

  /** The runs that had ended by the end of this one's first tick; null until then. */
  List<NodeRun> predecessors;

  /** The cleanups that held it at the end of that tick, and have not been paused since. */
  final List<CleanupRun> awaited = new ArrayList<>();

  Duration firstSentAt;
  Duration endedAt;

  NodeRun(Branch branch, Map<String, String> ports, NodeRun resumes) {
    this.branch = branch;
    this.resumes = resumes;
    waitsForStop = !ports.containsKey("wait_for_stop");
    movesRobot = !ports.containsKey("moves_robot");
    resumable = "true".equals(ports.get("resumable"));
    resources = ports.containsKey("uses") ? List.of(ports.get("uses").split(";", -1)) : List.of();
  }

  boolean competesWith(NodeRun other) {
    return other != this && !Collections.disjoint(resources, other.resources);
  }
}
