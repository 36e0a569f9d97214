package dev.belay.nav2.moveit;

import dev.belay.core.Input;
import dev.belay.core.Node;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeConfigException;
import dev.belay.core.Port;
import dev.belay.core.PortException;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.moveit_msgs.MotionPlanRequest;
import dev.belay.interfaces.moveit_msgs.RobotState;
import dev.belay.interfaces.moveit_msgs.RobotTrajectory;
import dev.belay.msg.Message;
import dev.belay.msg.MessageType;
import dev.belay.msg.ServiceLayout;
import dev.belay.nav2.support.Fields;
import dev.belay.nav2.support.Neighbours;
import dev.belay.ros2.GoalScope;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.endpoint.Inquiry;
import dev.belay.ros2.endpoint.SharedClient;
import dev.belay.ros2.endpoint.SharedEndpoints;
import dev.belay.ros2.graph.Need;
import dev.belay.ros2.graph.Needs;
import dev.belay.ros2.transport.Remapping;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gets a node's plans from {@code move_group}, and checks that they end at their target. For the
 * ticking thread.
 *
 * <p>It plans through a service, and not through {@code move_action}. That action moves the arm
 * before a plan can be checked, and on Humble it does so also after a cancel that came while it
 * planned.
 */
final class Planner {
  static final String SERVICE = "plan_kinematic_path";

  /** The same as an action node's. */
  static final Input<Boolean> WAIT_FOR_STOP =
      Port.input(
              "wait_for_stop",
              Boolean.class,
              "Whether planning starts only after cancelled goals have stopped")
          .withDefault(true);

  private static final String PLAN_TYPE = "moveit_msgs/srv/GetMotionPlan";
  private static final String POSE_TYPE = "moveit_msgs/srv/GetPositionFK";
  private static final String REQUEST = "motion_plan_request";
  private static final String RESPONSE = "motion_plan_response";

  private sealed interface Step {}

  /** The rest of the tick may still halt a goal. */
  private record Starting() implements Step {}

  /** A plan from where the arm is now would be refused once the arm has moved on. */
  private record Settling(List<GoalHandle<?, ?>> goals) implements Step {}

  private record Planning(Target target, String group, Inquiry inquiry) implements Step {}

  private record Locating(PoseTarget target, RobotTrajectory plan, Inquiry inquiry)
      implements Step {}

  private final Node node;
  private final NodeConfig config;
  private final RosContext ros;
  private final GoalScope scope;
  private final Supplier<String> service;
  private final Runnable wake;
  private @Nullable Step step;
  private String code = "";

  /**
   * In a node's constructor.
   *
   * @param service gives the full, remapped name of the planning service
   */
  Planner(Node node, Target.Form form, Supplier<String> service, Runnable wake) {
    this.node = node;
    this.config = node.config();
    this.ros = config.service(RosContext.class);
    this.scope = GoalScope.of(config);
    this.service = service;
    this.wake = wake;
    PlanRequests.checkAtLoad(config);
    form.atLoad().accept(config);
    try {
      ServiceLayout planning = ros.interfaces().service(PLAN_TYPE);
      Fields.require(
          planning.request(),
          Stream.of(
                  "group_name",
                  "start_state.is_diff",
                  "goal_constraints",
                  "max_velocity_scaling_factor",
                  "max_acceleration_scaling_factor")
              .map(field -> REQUEST + "." + field)
              .toArray(String[]::new));
      Fields.require(planning.response(), RESPONSE + ".trajectory", RESPONSE + "." + Codes.FIELD);
      need(PLAN_TYPE, service);
      if (form.equals(PoseTarget.FORM)) {
        ServiceLayout locating = ros.interfaces().service(POSE_TYPE);
        Fields.require(locating.request(), "header.frame_id", "fk_link_names", "robot_state");
        Fields.require(locating.response(), "pose_stamped", Codes.FIELD);
        need(POSE_TYPE, this::poseService);
      }
    } catch (IllegalArgumentException | TransportException e) {
      throw new NodeConfigException(String.valueOf(e.getMessage()));
    }
  }

  private String poseService() {
    return ros.resolve(Remapping.Kind.SERVICE, Neighbours.beside(service.get(), "compute_fk"));
  }

  private SharedClient client(String name, String type) {
    return SharedEndpoints.of(ros).client(name, type);
  }

  /** Starts to look for a service, if its name is known at load. */
  private void need(String type, Supplier<String> named) {
    String name;
    try {
      name = named.get();
    } catch (PortException e) {
      String key = config.keys().getOrDefault(e.port(), e.port());
      Needs.note(config, () -> Need.unnamed("service", key, type));
      return;
    }
    Needs.note(
        config,
        () -> new Need("service", name, type, Need.Level.ACTIVE, () -> client(name, type).look()));
    if (!config.isCheckOnly()) {
      client(name, type);
    }
  }

  /** Drops what is under way, so that the next poll starts afresh. */
  void reset() {
    if (step instanceof Planning planning) {
      planning.inquiry().forget();
    } else if (step instanceof Locating locating) {
      locating.inquiry().forget();
    }
    step = null;
    code = "";
  }

  /** The name of the error code that ended the last planning, or empty. */
  String code() {
    return code;
  }

  /**
   * Takes the next step, and gives the plan or the failure once there is one.
   *
   * @param target is asked once, when the robot has come to rest; and so is {@code start}
   */
  Optional<GoalResult<RobotTrajectory>> poll(Supplier<Target> target, Supplier<RobotState> start) {
    try {
      if (step == null) {
        step = new Starting();
        wake.run();
        return Optional.empty();
      }
      if (step instanceof Starting) {
        step = new Settling(scope.stoppingGoals(ros));
      }
      if (step instanceof Settling settling && isOver(settling)) {
        step = plan(target.get(), start.get());
      }
      if (step instanceof Planning planning) {
        return onAnswer(
            planning.inquiry(), response -> planned(planning, response.getMessage(RESPONSE)));
      }
      return step instanceof Locating locating
          ? onAnswer(locating.inquiry(), response -> located(locating, response))
          : Optional.empty();
    } catch (PortException e) {
      return failure(FailureReason.INVALID_GOAL, e.detail());
    } catch (IllegalArgumentException e) {
      return failure(FailureReason.INVALID_GOAL, String.valueOf(e.getMessage()));
    } catch (TransportException e) {
      return failure(FailureReason.TRANSPORT_ERROR, String.valueOf(e.getMessage()));
    }
  }

  /** A goal in doubt does not block planning, which moves nothing. It blocks the execution. */
  private boolean isOver(Settling settling) {
    return !config.read(WAIT_FOR_STOP)
        || (scope.cleanupsBefore(node).isEmpty()
            && settling.goals().stream().noneMatch(goal -> goal.isStopping() && !goal.isInDoubt()));
  }

  private Planning plan(Target target, RobotState start) {
    MotionPlanRequest request = PlanRequests.read(config, target, start);
    SharedClient planner = client(service.get(), PLAN_TYPE);
    Message message =
        with(planner.layout().request().defaults(), REQUEST, MotionPlanRequest.TYPE, request);
    Duration work = Duration.ofMillis(Math.round(1_000 * request.allowedPlanningTime()));
    return new Planning(
        target, request.groupName(), Neighbours.ask(config, planner, message, work, wake));
  }

  private Optional<GoalResult<RobotTrajectory>> planned(Planning planning, Message response) {
    code = Codes.nameIn(response);
    if (!code.isEmpty()) {
      return refused("MoveIt has no plan for the group " + planning.group(), response);
    }
    RobotTrajectory plan = RobotTrajectory.TYPE.fromMessage(response.getMessage("trajectory"));
    try {
      Plans.checked(Plans.OUTPUT, plan);
    } catch (IllegalArgumentException e) {
      return failure(FailureReason.ABORTED, "MoveIt reports success, but its " + e.getMessage());
    }
    if (planning.target() instanceof JointTarget joints) {
      return unlessFlawed(plan, joints.flawOf(Plans.end(plan)));
    }
    // MoveIt plans for a frame that it does not know as if that were its own frame. This service
    // reports the unknown frame.
    var target = (PoseTarget) planning.target();
    SharedClient locator = client(poseService(), POSE_TYPE);
    Message request =
        with(locator.layout().request().defaults(), "robot_state", RobotState.TYPE, Plans.end(plan))
            .with("header.frame_id", target.pose().header().frameId())
            .with("fk_link_names", List.of(target.link()));
    step =
        new Locating(target, plan, Neighbours.ask(config, locator, request, Duration.ZERO, wake));
    wake.run();
    return Optional.empty();
  }

  private Optional<GoalResult<RobotTrajectory>> located(Locating locating, Message response) {
    PoseTarget target = locating.target();
    List<Message> poses = response.getMessages("pose_stamped");
    code = Codes.nameIn(response);
    if (!code.isEmpty() || poses.isEmpty()) {
      return refused(
          "MoveIt cannot locate the link "
              + target.link()
              + " in the frame "
              + target.pose().header().frameId(),
          response);
    }
    return unlessFlawed(
        locating.plan(), target.flawOf(PoseStamped.TYPE.fromMessage(poses.get(0)).pose()));
  }

  private static <T> Message with(Message message, String field, MessageType<T> type, T value) {
    return message.with(field, type.toMessage(value, message.getMessage(field).layout()));
  }

  private static Optional<GoalResult<RobotTrajectory>> onAnswer(
      Inquiry inquiry, Function<Message, Optional<GoalResult<RobotTrajectory>>> next) {
    return inquiry
        .poll()
        .flatMap(
            answer ->
                answer instanceof GoalResult.Failed<Message> failed
                    ? failure(failed.reason(), failed.message())
                    : next.apply(((GoalResult.Succeeded<Message>) answer).result()));
  }

  private static Optional<GoalResult<RobotTrajectory>> unlessFlawed(
      RobotTrajectory plan, Optional<String> flaw) {
    return flaw.isPresent()
        ? failure(FailureReason.INVALID_GOAL, flaw.get())
        : Optional.of(new GoalResult.Succeeded<>(plan));
  }

  private Optional<GoalResult<RobotTrajectory>> refused(String what, Message response) {
    return failure(
        FailureReason.ABORTED, what + ", with " + Codes.describe(response, ros.interfaces()));
  }

  private static Optional<GoalResult<RobotTrajectory>> failure(FailureReason reason, String why) {
    return Optional.of(new GoalResult.Failed<>(reason, why));
  }
}
