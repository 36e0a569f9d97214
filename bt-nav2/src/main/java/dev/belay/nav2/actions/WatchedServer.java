package dev.belay.nav2.actions;

import dev.belay.interfaces.action_msgs.GoalStatusArray;
import dev.belay.interfaces.builtin_interfaces.Time;
import dev.belay.msg.Message;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.ActionClient;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.tf.Geometry;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Peer;
import dev.belay.ros2.transport.Qos;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An action's server, with what its status says of every client's goals. */
final class WatchedServer {
  private record Report(Peer server, List<Message> goals) {}

  final ActionClient<?, ?, ?> client;
  private final Endpoint status;
  private volatile @Nullable Report last;

  WatchedServer(RosContext ros, ActionClient<?, ?, ?> client) {
    this.client = client;
    status =
        ros.transport()
            .subscribe(
                client.name() + "/_action/status",
                ros.interfaces().message(GoalStatusArray.TYPE.name()),
                Qos.LATCHED,
                (server, list) -> last = new Report(server, list.getMessages("status_list")));
  }

  /**
   * A stamp for a cancel that covers the goals accepted by a time, and those that run now. The
   * server reads it on its own clock, which may be far ahead of this one. With no status from the
   * server, the stamp is the epoch, which stands for all goals.
   */
  Instant stampCovering(Instant time) {
    Report report = last;
    if (report == null || !status.peers().contains(report.server())) {
      return Instant.EPOCH;
    }
    return Stream.concat(
            Stream.of(time, Instant.EPOCH.plusNanos(1)),
            report.goals().stream().filter(goal -> !isTerminal(goal)).map(WatchedServer::stampOf))
        .max(Comparator.naturalOrder())
        .orElseThrow();
  }

  private static boolean isTerminal(Message goal) {
    return GoalState.ofCode(goal.getInt("status")).isTerminal();
  }

  private static Instant stampOf(Message goal) {
    return Geometry.instant(Time.TYPE.fromMessage(goal.getMessage("goal_info.stamp")));
  }

  /**
   * Whether these goals have ended, and all others that were accepted by a time. The reply to a
   * cancel omits the goals that were already being cancelled, and those that rclpy refuses.
   */
  boolean hasEnded(List<GoalId> goals, Instant acceptedBy) {
    Report report = last;
    Set<GoalId> open = new HashSet<>(goals);
    if (report != null && status.peers().contains(report.server())) {
      for (Message goal : report.goals()) {
        if (isTerminal(goal)) {
          GoalId.in(goal.getMessage("goal_info")).ifPresent(open::remove);
        } else if (acceptedBy.equals(Instant.EPOCH) || !stampOf(goal).isAfter(acceptedBy)) {
          return false;
        }
      }
    }
    return open.isEmpty();
  }

  void close() {
    status.close();
  }
}
