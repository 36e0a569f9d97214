package dev.belay.nav2.arm;

import dev.belay.core.NodeConfig;
import dev.belay.msg.Message;
import dev.belay.nav2.support.Neighbours;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.endpoint.Inquiry;
import dev.belay.ros2.endpoint.SharedClient;
import dev.belay.ros2.transport.Announcement;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Finds out whether a gripper is ros2_control's effort controller, which uses no force for a {@code
 * max_effort} of 0. The position controller has the same action and ignores the field. Only the
 * effort controller has gains among its parameters.
 */
final class EffortCheck {
  private static final String LIST = "rcl_interfaces/srv/ListParameters";

  enum Controller {
    EFFORT,
    POSITION,
    OTHER
  }

  private final Inquiry inquiry;

  private EffortCheck(Inquiry inquiry) {
    this.inquiry = inquiry;
  }

  /** Empty if the action is not under a node's name, as a controller's always is. */
  static Optional<EffortCheck> start(NodeConfig config, String action, Runnable onReply) {
    RosContext ros = config.service(RosContext.class);
    String service = Neighbours.beside(action, "list_parameters");
    if (ros.transport().graph().announcements().stream()
        .noneMatch(end -> end.role() == Announcement.Role.SERVER && end.name().equals(service))) {
      return Optional.empty();
    }
    SharedClient client = Neighbours.client(ros, service, LIST);
    Message all = client.layout().request().defaults();
    return Optional.of(
        new EffortCheck(Neighbours.ask(config, client, all, Duration.ZERO, onReply)));
  }

  /** Empty until the controller has answered, or failed to. */
  Optional<GoalResult<Controller>> poll() {
    return inquiry.poll().map(answer -> answer.map(EffortCheck::controllerOf));
  }

  private static Controller controllerOf(Message response) {
    List<String> names = response.getStrings("result.names");
    if (!names.containsAll(List.of("joint", "max_effort"))) {
      return Controller.OTHER;
    }
    return names.stream().anyMatch(name -> name.startsWith("gains."))
        ? Controller.EFFORT
        : Controller.POSITION;
  }

  void forget() {
    inquiry.forget();
  }
}
