package dev.belay.sim.robot;

import dev.belay.interfaces.control_msgs.FollowJointTrajectory;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.moveit_msgs.ExecuteTrajectory;
import dev.belay.interfaces.moveit_msgs.MotionPlanRequest;
import dev.belay.interfaces.moveit_msgs.MoveGroup;
import dev.belay.interfaces.moveit_msgs.MoveItErrorCodes;
import dev.belay.interfaces.moveit_msgs.RobotState;
import dev.belay.interfaces.moveit_msgs.RobotTrajectory;
import dev.belay.interfaces.trajectory_msgs.JointTrajectory;
import dev.belay.msg.ActionType;
import dev.belay.msg.Distro;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceType;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.ServerGoal;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Remapping;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What MoveIt's {@code move_group} offers, with its flaws. It executes through the arm's
 * controller. A cancel does not stop {@code execute_trajectory}, nor Humble's {@code move_action}:
 * only {@code stop} on a topic does, and that message is ignored unless the arm is moving. Guarded
 * by the world's lock.
 */
final class MoveItServers {
  private static final double PLANNING_SECONDS = 0.3;

  /** For the choice of controllers, and the check of the plan's start. */
  private static final double PREPARING_SECONDS = 0.1;

  private static final double START_TOLERANCE = 0.01;

  private final Endpoints endpoints;
  private final World world;
  private final ArmPlanner planner;

  /** Only the first task is worked on. */
  private final Deque<Task> tasks = new ArrayDeque<>();

  MoveItServers(Endpoints endpoints, World world) {
    this.endpoints = endpoints;
    this.world = world;
    this.planner = new ArmPlanner(world);
  }

  void start() {
    if (endpoints.lacks(MoveGroup.TYPE.name())) {
      return;
    }
    serve(ExecuteTrajectory.TYPE, "execute_trajectory");
    serve(MoveGroup.TYPE, "move_action");
    service("GetMotionPlan", "plan_kinematic_path", this::plan);
    service("GetPositionFK", "compute_fk", this::locate);
    RosContext ros = endpoints.ros;
    Endpoint events =
        ros.transport()
            .subscribe(
                ros.resolve(Remapping.Kind.TOPIC, "trajectory_execution_event"),
                ros.interfaces().message("std_msgs/msg/String"),
                Qos.DEFAULT,
                (sender, event) -> hear(event.getString("data")));
    endpoints.onStep(this::step);
    endpoints.onClose(events::close);
  }

  private <G> void serve(ActionType<G, ?, ?> type, String name) {
    var plain = ActionType.dynamic(type.name());
    Message blank = endpoints.ros.interfaces().action(type.name()).result().defaults();
    var served = new ActionType<>(type.name(), type.goal(), plain.feedback(), plain.result());
    var server = endpoints.ros.actionServer(served, name, goal -> accept(name, goal, blank));
    endpoints.onClose(this::giveUp);
    endpoints.onClose(server::close);
  }

  private void service(String type, String name, BinaryOperator<Message> fill) {
    var service = ServiceType.dynamic("moveit_msgs/srv/" + type);
    Message blank = endpoints.ros.interfaces().service(service.name()).response().defaults();
    endpoints.service(service, name, request -> fill.apply(request, blank));
  }

  private Message plan(Message request, Message blank) {
    ArmPlanner.Answer answer =
        planner.plan(MotionPlanRequest.TYPE.fromMessage(request.getMessage("motion_plan_request")));
    return withPlan(blank, "motion_plan_response.trajectory", answer.plan())
        .with("motion_plan_response.error_code.val", answer.code());
  }

  private static Message withPlan(Message message, String field, RobotTrajectory plan) {
    return message.with(
        field, RobotTrajectory.TYPE.toMessage(plan, message.getMessage(field).layout()));
  }

  private Message locate(Message request, Message blank) {
    List<String> links = request.getStrings("fk_link_names");
    if (links.isEmpty() || !links.stream().allMatch(ArmPlanner::hasLink)) {
      return blank.with("error_code.val", MoveItErrorCodes.INVALID_LINK_NAME);
    }
    String frame = request.getString("header.frame_id");
    MessageLayout layout = endpoints.ros.interfaces().message(PoseStamped.TYPE.name());
    return planner
        .toolIn(frame, RobotState.TYPE.fromMessage(request.getMessage("robot_state")))
        .map(
            pose ->
                PoseStamped.TYPE.toMessage(new PoseStamped(endpoints.header(frame), pose), layout))
        .map(
            pose ->
                blank
                    .with("pose_stamped", Collections.nCopies(links.size(), pose))
                    .with("fk_link_names", links)
                    .with("error_code.val", MoveItErrorCodes.SUCCESS))
        .orElseGet(() -> blank.with("error_code.val", MoveItErrorCodes.FRAME_TRANSFORM_FAILURE));
  }

  private void accept(String action, ServerGoal<?, Message, Message> goal, Message blank) {
    synchronized (world) {
      endpoints.journal.accepted(action, goal.id(), goal.goal(), false);
      tasks.add(new Task(goal, blank));
    }
    var unused =
        goal.cancelRequest()
            .thenRun(
                () -> {
                  synchronized (world) {
                    endpoints.journal.canceling(goal.id());
                  }
                });
  }

  private void hear(String event) {
    synchronized (world) {
      if (event.equals("stop") && !tasks.isEmpty()) {
        tasks.element().stop();
      }
    }
  }

  private void step(double seconds) {
    if (!tasks.isEmpty()) {
      tasks.element().step(seconds).ifPresent(code -> tasks.remove().end(code));
    }
  }

  private void giveUp() {
    synchronized (world) {
      while (!tasks.isEmpty()) {
        tasks.remove().end(MoveItErrorCodes.FAILURE);
      }
    }
  }

  /** One goal of either action. */
  private final class Task {
    private final ServerGoal<?, Message, Message> goal;
    private final MoveGroup.@Nullable Goal move;
    private Message result;
    private double elapsed;
    private @Nullable Errand execution;
    private boolean stopped;

    Task(ServerGoal<?, Message, Message> goal, Message blank) {
      this.goal = goal;
      this.move = goal.goal() instanceof MoveGroup.Goal given ? given : null;
      this.result = blank;
    }

    private boolean heedsCancel() {
      return move != null
          && goal.state() == GoalState.CANCELING
          && endpoints.ros.interfaces().distro() != Distro.HUMBLE;
    }

    void stop() {
      if (execution != null) {
        stopped = true;
        execution.abandon();
      }
    }

    /** Gives the error code at the end. */
    OptionalInt step(double seconds) {
      elapsed += seconds;
      if (execution == null) {
        return elapsed < PREPARING_SECONDS + (move == null ? 0 : PLANNING_SECONDS)
            ? OptionalInt.empty()
            : begin();
      }
      Ending ending = execution.step(seconds);
      if (ending == null) {
        if (heedsCancel() && !stopped) {
          stop();
        }
        return OptionalInt.empty();
      }
      if (stopped && (move == null || heedsCancel())) {
        return OptionalInt.of(MoveItErrorCodes.PREEMPTED);
      }
      return OptionalInt.of(
          ending.isSuccess() && !stopped
              ? MoveItErrorCodes.SUCCESS
              : MoveItErrorCodes.CONTROL_FAILED);
    }

    private OptionalInt begin() {
      if (move == null) {
        return execute(((ExecuteTrajectory.Goal) goal.goal()).trajectory().jointTrajectory());
      }
      ArmPlanner.Answer answer = planner.plan(move.request());
      result = withPlan(result, "planned_trajectory", answer.plan());
      if (answer.code() != MoveItErrorCodes.SUCCESS || move.planningOptions().planOnly()) {
        return OptionalInt.of(answer.code());
      }
      return heedsCancel()
          ? OptionalInt.of(MoveItErrorCodes.PREEMPTED)
          : execute(answer.plan().jointTrajectory());
    }

    private OptionalInt execute(JointTrajectory plan) {
      if (!startsHere(plan)) {
        return OptionalInt.of(MoveItErrorCodes.CONTROL_FAILED);
      }
      execution =
          endpoints.send(
              ArmServers.CONTROLLER_ACTION,
              FollowJointTrajectory.Goal.builder().trajectory(plan).build());
      return OptionalInt.empty();
    }

    private boolean startsHere(JointTrajectory plan) {
      List<String> names = plan.jointNames();
      List<Double> start = plan.points().isEmpty() ? List.of() : plan.points().get(0).positions();
      return start.size() == names.size()
          && IntStream.range(0, names.size())
              .allMatch(
                  i ->
                      Math.abs(world.joints.getOrDefault(names.get(i), Double.NaN) - start.get(i))
                          <= START_TOLERANCE);
    }

    void end(int code) {
      Message coded = result.with("error_code.val", code);
      if (code == MoveItErrorCodes.SUCCESS) {
        endpoints.journal.ended(goal.id(), GoalState.SUCCEEDED, "");
        goal.succeed(coded);
      } else if (code == MoveItErrorCodes.PREEMPTED && heedsCancel()) {
        endpoints.journal.ended(goal.id(), GoalState.CANCELED, "");
        goal.canceled(coded);
      } else {
        endpoints.journal.ended(
            goal.id(), GoalState.ABORTED, stopped ? "it was told to stop" : "error " + code);
        goal.abort(coded);
      }
    }
  }
}
