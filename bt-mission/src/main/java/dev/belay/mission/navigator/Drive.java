package dev.belay.mission.navigator;

import dev.belay.core.Blackboard;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeObserver;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.nav2_msgs.WaypointStatus;
import dev.belay.mission.BelayNode;
import dev.belay.mission.Mission;
import dev.belay.mission.MissionResult;
import dev.belay.ros2.action.GoalState;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** One run of a tree, for one goal and for those that take its place. */
final class Drive {
  static final String RECOVERIES = "number_recoveries";

  final Mission mission;

  /** Completes when the tree has ended, and the goal too unless there is a doubt. */
  final CompletableFuture<Boolean> over = new CompletableFuture<>();

  private final Tree tree;
  private final Locator locator;
  private volatile Order order;
  private volatile boolean changedGoal;

  /** Starts the tree. {@code betweenTicks} runs on its thread, and may call {@link #goOnFor}. */
  Drive(BelayNode node, Tree tree, Order first, Locator locator, Consumer<Drive> betweenTicks) {
    this.tree = tree;
    this.locator = locator;
    order = first;
    setDestination();
    var feedback = new Feedback(locator, node.ros().scheduler());
    tree.addObserver(
        new TreeObserver() {
          @Override
          public void onTickEnd(Status status) {
            if (status == Status.RUNNING) {
              betweenTicks.accept(Drive.this);
              feedback.publishIfDue(order, tree.blackboard());
            }
          }
        });
    mission = node.start(tree);
  }

  Order order() {
    return order;
  }

  /** Gives the running tree another destination. */
  void goOnFor(Order next) {
    order = next;
    changedGoal = true;
    setDestination();
    tree.wake();
  }

  private void setDestination() {
    Settings.Lane lane = order.lane();
    List<PoseStamped> poses = order.poses();
    tree.blackboard().set(lane.destinationKey(), lane.kind().destination(poses));
    tree.blackboard().set(RECOVERIES, 0);
    if (hasStatuses(order)) {
      tree.blackboard()
          .set(
              lane.statusesKey(),
              IntStream.range(0, poses.size())
                  .mapToObj(
                      i ->
                          WaypointStatus.builder()
                              .waypointIndex(i)
                              .waypointPose(poses.get(i))
                              .build())
                  .toList());
    }
  }

  private static boolean hasStatuses(Order order) {
    return order.layout().result().has("waypoint_statuses");
  }

  static List<WaypointStatus> statuses(Order order, Blackboard blackboard) {
    return hasStatuses(order)
        ? blackboard.getList(order.lane().statusesKey(), WaypointStatus.class).orElse(List.of())
        : List.of();
  }

  /** A tree that plans once a second can arrive at the old goal before it has seen the new one. */
  boolean mayHaveMissedItsGoal(MissionResult result) {
    List<PoseStamped> poses = order.poses();
    return changedGoal
        && result.succeeded()
        && !poses.isEmpty()
        && !locator.isRobotAt(poses.get(poses.size() - 1));
  }

  Outcome outcome(MissionResult result, List<String> errorCodeKeys) {
    boolean arrived = result.succeeded();
    int rest = arrived ? WaypointStatus.COMPLETED : WaypointStatus.FAILED;
    List<WaypointStatus> statuses =
        statuses(order, tree.blackboard()).stream()
            .map(
                pose ->
                    pose.waypointStatus() == WaypointStatus.PENDING
                        ? pose.toBuilder().waypointStatus(rest).build()
                        : pose)
            .toList();
    if (arrived) {
      return new Outcome(GoalState.SUCCEEDED, 0, "", statuses);
    }
    int code =
        errorCodeKeys.stream()
            .mapToInt(this::codeAt)
            .filter(found -> found > 0 && found <= 0xFFFF)
            .min()
            .orElse(0);
    return order.isCancelled()
        ? new Outcome(GoalState.CANCELED, code, "", statuses)
        : new Outcome(GoalState.ABORTED, code, result.toString(), statuses);
  }

  private int codeAt(String key) {
    return tree.blackboard().get(key).orElse(0) instanceof Number code ? code.intValue() : 0;
  }
}
