package dev.belay.cli;

import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeOptions;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.node.NodeParameters;
import dev.belay.ros2.transport.Reach;
import dev.belay.sim.robot.SimulatedRobot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Where the trees of {@code demo}, {@code run} and {@code serve} are ticked and watched. */
final class Mission {
  private final GraphNode node;
  private final MissionOptions options;
  private final Progress progress;
  private final List<Consumer<Tree>> watchers = new ArrayList<>();

  private Mission(GraphNode node, MissionOptions options, Progress progress) {
    this.node = node;
    this.options = options;
    this.progress = progress;
  }

  /** Joins the graph, with a guardian. */
  static Mission onGraph(
      Session session, Interfaces interfaces, MissionOptions options, GraphOptions graph) {
    NodeParameters parameters = options.override(session.parameters());
    GraphNode node =
        session.join(
            graph.transport(), graph.reachOr(new Reach.Graph()), interfaces, parameters, true);
    return open(session, node, null, options);
  }

  /**
   * Starts a robot that nothing else can reach. It dies with this process, so it needs no guardian.
   */
  static Mission onSimulatedRobot(
      Session session, Interfaces interfaces, MissionOptions options, RobotOptions setup) {
    NodeParameters parameters = options.override(session.parameters(Duration.ZERO));
    Reach reach = Reach.Isolated.fresh();
    GraphNode node = session.join(GraphOptions.EMBEDDED, reach, interfaces, parameters, false);
    SimulatedRobot robot =
        setup.start(session.joinAsRobot(reach, interfaces, parameters), Duration.ZERO);
    return open(session, node, robot, options);
  }

  private static Mission open(
      Session session, GraphNode node, @Nullable SimulatedRobot robot, MissionOptions options) {
    RosContext ros = node.ros();
    Progress progress =
        new Progress(options.quiet ? line -> {} : session.log()::progress, ros.scheduler());
    Mission mission = new Mission(node, options, progress);
    if (!options.quiet) {
      ros.addGoalObserver(progress);
      mission.watchers.add(tree -> tree.addObserver(progress));
      if (robot != null) {
        new RobotReport(progress).showState(robot, ros.scheduler());
      }
    }
    options.monitoring.start(ros, robot, session.terminal()).ifPresent(mission.watchers::add);
    return mission;
  }

  RosContext ros() {
    return node.ros();
  }

  /** Prints a line of progress. */
  void say(String text) {
    progress.say(text);
  }

  /** The options for a new tree, with the parameters as they are now. */
  TreeOptions.Builder treeOptions() {
    TreeOptions.Builder settings = TreeOptions.builder().service(RosContext.class, ros());
    return options.blackboard.applyTo(node.services().configure(settings));
  }

  /** Runs a tree and closes it. Returns IDLE if it was halted, as it is at shutdown. */
  Status run(Tree tree) {
    try (tree) {
      ros().closeAtShutdown(tree);
      watchers.forEach(watcher -> watcher.accept(tree));
      return node.services().run(tree);
    }
  }

  /** Runs the only tree of this process, and returns the exit status. */
  int runToEnd(Tree tree) {
    Logger log = LoggerFactory.getLogger(Mission.class);
    tree.diagnostics().forEach(warning -> log.warn("{}", warning));
    say(tree.id() + " starts");
    Status status = run(tree);
    // On the thread that tells of the goals, so that it comes after their last lines.
    ros()
        .scheduler()
        .dispatch(
            () ->
                say(tree.id() + (status == Status.IDLE ? " was halted" : " ended with " + status)));
    return status == Status.SUCCESS ? ExitStatus.SUCCESS : ExitStatus.FAILURE;
  }
}
