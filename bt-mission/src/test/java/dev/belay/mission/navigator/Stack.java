package dev.belay.mission.navigator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.interfaces.geometry_msgs.Point;
import dev.belay.interfaces.geometry_msgs.Pose;
import dev.belay.interfaces.geometry_msgs.PoseStamped;
import dev.belay.interfaces.geometry_msgs.Quaternion;
import dev.belay.interfaces.std_msgs.Header;
import dev.belay.mission.BelayNode;
import dev.belay.msg.ActionLayout;
import dev.belay.msg.ActionType;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.InnerActions;
import dev.belay.ros2.action.LeftoverStore;
import dev.belay.ros2.action.ServerGoal;
import dev.belay.ros2.tf.TransformListener;
import dev.belay.ros2.time.Scheduler;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.ServiceClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * A navigator over DDS, with a client, and a planner and a controller whose goals the test ends.
 */
final class Stack implements AutoCloseable {
  static final String PLAN_AND_FOLLOW =
      """
      <PipelineSequence>
        <GoalUpdatedController>%s</GoalUpdatedController>
        <FollowPath path='{path}' error_code_id='{follow_path_error_code}'/>
      </PipelineSequence>""";
  static final String TO_POSE =
      PLAN_AND_FOLLOW.formatted(
          "<ComputePathToPose goal='{goal}' path='{path}' error_code_id='{compute_path_error_code}'/>");
  static final String THROUGH_POSES =
      PLAN_AND_FOLLOW.formatted("<ComputePathThroughPoses goals='{goals}' path='{path}'/>");

  final Path folder;
  final Interfaces interfaces;
  final RosContext robot;
  final BlockingQueue<ServerGoal<Message, Message, Message>> drives = new LinkedBlockingQueue<>();
  final BlockingQueue<Message> heartbeats = new LinkedBlockingQueue<>();
  final BlockingQueue<Message> events = new LinkedBlockingQueue<>();
  final BelayNode node;

  /** What the planner aborts with; 0 to plan. */
  volatile int plannerCode;

  private final Deque<BelayNode> opened = new ArrayDeque<>();
  private final Reach reach = Reach.Isolated.fresh();
  private final RosContext client;
  private final Publisher poses;
  private volatile ServerGoal<Message, Message, Message> lastDrive;

  Stack(Path folder, Distro distro, String... parameters) throws IOException {
    this.folder = folder;
    interfaces = Interfaces.bundled(distro);
    robot = open("robot").ros();
    client = open("client").ros();
    poses =
        robot
            .transport()
            .publisher("/tf_static", interfaces.message("tf2_msgs/TFMessage"), Qos.LATCHED);
    place(0);
    servePlanner("ComputePathToPose", "compute_path_to_pose");
    servePlanner("ComputePathThroughPoses", "compute_path_through_poses");
    robot.actionServer(action("FollowPath"), "follow_path", this::follow);
    client
        .transport()
        .subscribe(
            "/bond",
            interfaces.message("bond/Status"),
            Qos.DEFAULT,
            (peer, beat) -> heartbeats.add(beat));
    client
        .transport()
        .subscribe(
            "/bt_navigator/transition_event",
            interfaces.message("lifecycle_msgs/TransitionEvent"),
            Qos.DEFAULT,
            (peer, event) -> events.add(event));
    Files.createDirectories(folder.resolve("trees"));
    List<String> arguments = new ArrayList<>(List.of("--ros-args"));
    Stream.concat(
            Stream.of(
                "default_nav_to_pose_bt_xml:=" + tree("to.xml", "Main", TO_POSE),
                "default_nav_through_poses_bt_xml:=" + tree("through.xml", "Main", THROUGH_POSES),
                "bt_search_directories:=[" + folder.resolve("trees") + "]"),
            Stream.of(parameters))
        .forEach(parameter -> arguments.addAll(List.of("-p", parameter)));
    node = open(Navigator.NODE_NAME, arguments.toArray(String[]::new));
    Navigator.serve(node, node::treeOptions, line -> {});
  }

  private BelayNode open(String name, String... arguments) {
    opened.push(
        BelayNode.builder(name)
            .arguments(arguments)
            .interfaces(interfaces)
            .environment(Map.of())
            .reach(reach)
            .leftovers(LeftoverStore.NONE)
            .withoutGuardian()
            .start());
    return opened.peek();
  }

  Path tree(String file, String id, String root) throws IOException {
    return Files.writeString(
        folder.resolve(file),
        "<root BTCPP_format='4'><BehaviorTree ID='%s'>%s</BehaviorTree></root>"
            .formatted(id, root));
  }

  static ActionType<Message, Message, Message> action(String name) {
    return ActionType.dynamic("nav2_msgs/action/" + name);
  }

  ActionLayout layout(String name) {
    return interfaces.action("nav2_msgs/action/" + name);
  }

  static PoseStamped pose(String frame, double x) {
    return new PoseStamped(
        Header.builder().frameId(frame).build(),
        new Pose(new Point(x, 0, 0), new Quaternion(0, 0, 0, 1)));
  }

  void place(double x) {
    poses.publish(
        interfaces
            .message("tf2_msgs/TFMessage")
            .convert(
                Map.of(
                    "transforms",
                    List.of(
                        interfaces
                            .message("geometry_msgs/TransformStamped")
                            .defaults()
                            .with("header.frame_id", "map")
                            .with("child_frame_id", "base_link")
                            .with("transform.translation.x", x)))));
  }

  /** Waits until the navigator's node has heard that the robot is there. */
  void moveTo(double x) {
    try (var seen = TransformListener.open(node.ros(), node.treeOptions().build().clock())) {
      place(x);
      until(
          () ->
              seen.find("base_link", "map", Duration.ZERO)
                  .filter(pose -> pose.position().x() == x)
                  .isPresent());
    }
  }

  private void servePlanner(String type, String name) {
    robot.actionServer(
        action(type),
        name,
        goal -> {
          Message asked = goal.goal();
          List<?> ends =
              asked.layout().has("goal")
                  ? List.of(asked.get("goal"))
                  : asked.getMessages(asked.layout().has("goals.goals") ? "goals.goals" : "goals");
          Message result = layout(type).result().defaults();
          if (plannerCode != 0) {
            goal.abort(result.with("error_code", plannerCode));
          } else {
            goal.succeed(
                result
                    .with("path.header.frame_id", "map")
                    .with("path.poses", List.of(pose("map", 0), ends.get(ends.size() - 1))));
          }
        });
  }

  /** As Nav2's controller, it gives feedback, and a new goal aborts the old one. */
  private void follow(ServerGoal<Message, Message, Message> goal) {
    if (lastDrive != null) {
      lastDrive.abort(blank());
    }
    lastDrive = goal;
    goal.publishFeedback(layout("FollowPath").feedback().defaults());
    drives.add(goal);
  }

  Message blank() {
    return layout("FollowPath").result().defaults();
  }

  Stack activated() {
    assertThat(change("configure")).isTrue();
    assertThat(change("activate")).isTrue();
    moveTo(0);
    return this;
  }

  boolean change(String transition) {
    return beginChange(transition).join();
  }

  CompletableFuture<Boolean> beginChange(String transition) {
    return call("change_state", "ChangeState", Map.of("transition", Map.of("label", transition)))
        .thenApply(reply -> reply.getBoolean("success"));
  }

  String state() {
    return call("get_state", "GetState", Map.of()).join().getString("current_state.label");
  }

  CompletableFuture<Message> call(String service, String type, Map<String, ?> request) {
    ServiceLayout layout = interfaces.service("lifecycle_msgs/srv/" + type);
    ServiceClient server = client.transport().client("/bt_navigator/" + service, layout);
    until(() -> !server.peers().isEmpty());
    CompletableFuture<Message> reply = new CompletableFuture<>();
    server.call(layout.request().convert(request), (peer, message) -> reply.complete(message));
    return reply;
  }

  GoalHandle<Message, Message> navigate(PoseStamped pose, String tree) {
    return send("NavigateToPose", "navigate_to_pose", Map.of("pose", pose, "behavior_tree", tree));
  }

  GoalHandle<Message, Message> navigate(double x) {
    return navigate(pose("map", x), "");
  }

  GoalHandle<Message, Message> navigateThrough(List<PoseStamped> list) {
    boolean wrapped = layout("NavigateThroughPoses").goal().has("poses.goals");
    return send(
        "NavigateThroughPoses",
        "navigate_through_poses",
        Map.of("poses", wrapped ? Map.of("goals", list) : list));
  }

  private GoalHandle<Message, Message> send(String type, String name, Map<String, ?> goal) {
    var sender = client.actionClient(action(type), name);
    until(sender::isAvailable);
    // Like Nav2's own clients, it leaves the controller's goal to the navigator.
    return sender.asyncSendGoal(
        layout(type).goal().convert(goal), sender.defaults().withInnerActions(InnerActions.NONE));
  }

  /** For what has no event, such as discovery. */
  void until(BooleanSupplier condition) {
    Scheduler scheduler = client.scheduler();
    long deadline = scheduler.nanos() + 60_000_000_000L;
    while (!condition.getAsBoolean()) {
      assertThat(scheduler.nanos()).isLessThan(deadline);
      scheduler.await(new CompletableFuture<>(), scheduler.nanos() + 2_000_000);
    }
  }

  @Override
  public void close() {
    if (lastDrive != null) {
      lastDrive.abort(blank());
    }
    opened.forEach(BelayNode::close);
  }
}
