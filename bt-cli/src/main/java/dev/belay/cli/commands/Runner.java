package dev.belay.cli.commands;

import dev.belay.cli.options.GraphOptions;
import dev.belay.cli.options.GuardOptions;
import dev.belay.cli.options.MissionOptions;
import dev.belay.cli.options.MonitorOptions;
import dev.belay.cli.options.RobotOptions;
import dev.belay.cli.process.ExitStatus;
import dev.belay.cli.process.Failures;
import dev.belay.cli.process.Session;
import dev.belay.cli.process.Terminal;
import dev.belay.cli.progress.Progress;
import dev.belay.cli.progress.RobotReport;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeOptions;
import dev.belay.mission.BelayNode;
import dev.belay.mission.BelayNodeBuilder;
import dev.belay.mission.Checkpoint;
import dev.belay.mission.Mission;
import dev.belay.mission.MissionResult;
import dev.belay.monitor.Monitor;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.LeftoverStore;
import dev.belay.ros2.node.NodeParameters;
import dev.belay.ros2.time.Scheduler;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Reach;
import dev.belay.sim.robot.SimulatedRobot;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The node of {@code demo}, {@code run} or {@code serve}, with the lines that report its missions.
 */
final class Runner {
  private static final Logger LOG = LoggerFactory.getLogger(Runner.class);

  final BelayNode node;
  final Progress progress;
  private final MissionOptions options;

  private Runner(
      Session session,
      BelayNodeBuilder builder,
      MissionOptions options,
      @Nullable SimulatedRobot robot) {
    this.options = options;
    node = session.open(options.monitoring.applyTo(builder, robot));
    MonitorOptions.tellAddresses(node, session.terminal());
    Scheduler clock = node.ros().scheduler();
    // The terminal, the trace and the page count from the same zero.
    Monitor monitor = node.monitor().orElse(null);
    long zero = monitor == null ? clock.nanos() : monitor.originNanos();
    progress = new Progress(options.quiet ? line -> {} : session.log()::progress, clock, zero);
    if (!options.quiet) {
      node.ros().addGoalObserver(progress);
      if (robot != null) {
        new RobotReport(progress).showState(robot, clock);
      }
    }
  }

  /** Joins the graph, with a guardian. */
  static Runner onGraph(
      Session session, MissionOptions options, GraphOptions graph, GuardOptions guards) {
    BelayNodeBuilder node =
        graph
            .applyTo(guards.applyTo(session.node()), new Reach.Graph())
            .parameters(options.override(session.parameters(RosContext.DEFAULT_STARTUP_TIMEOUT)));
    Optional.ofNullable(options.startupTimeout).ifPresent(node::surveyTime);
    return new Runner(session, options.nodes.forRobot(node, session.invocation()), options, null);
  }

  /**
   * Starts a robot that nothing else can reach. It dies with this process, so it needs no guardian.
   */
  static Runner onSimulatedRobot(Session session, MissionOptions options, RobotOptions setup) {
    NodeParameters parameters = options.override(session.parameters(Duration.ZERO));
    Interfaces interfaces = options.nodes.layouts.orFallback(session.invocation());
    Reach reach = Reach.Isolated.fresh();
    Supplier<BelayNodeBuilder> isolated =
        () ->
            session
                .node()
                .interfaces(interfaces)
                .reach(reach)
                .parameters(parameters)
                .withoutGuardian()
                .leftovers(LeftoverStore.NONE);
    BelayNodeBuilder own = options.nodes.withPlugins(isolated.get());
    NodeName name = new NodeName(session.name().namespace(), session.name().name() + "_sim");
    return new Runner(
        session, own, options, setup.start(session.open(isolated.get().name(name)), Duration.ZERO));
  }

  /** The options for a new tree. */
  TreeOptions.Builder treeOptions() {
    TreeOptions.Builder settings = options.blackboard.applyTo(node.treeOptions());
    return options.quiet ? settings : settings.observer(progress);
  }

  /** Keeps the live page open after the command's work, until a signal. */
  void keepPage(Session session) {
    Monitor monitor = node.monitor().orElse(null);
    if (monitor != null && monitor.page().isPresent()) {
      session.stayUntilSignal(
          "The run is over. Its page stays at " + monitor.page().get() + " until you press Ctrl-C.",
          monitor.holdPage());
    }
  }

  /** Runs the only tree of this process, and returns the exit status. */
  int runToEnd(Tree tree, Optional<Checkpoint> checkpoint, Session session) {
    Terminal terminal = session.terminal();
    boolean resumes = checkpoint.filter(Checkpoint::resumes).isPresent();
    // A resume shows no warnings. The first start has shown them, and the loader does not know the
    // keys that the checkpoint holds.
    if (!resumes) {
      tree.diagnostics().forEach(warning -> LOG.warn("{}", warning));
    }
    if (resumes) {
      // The checkpoint may still be refused.
      progress.sayIfItRuns(tree.id() + " resumes");
    } else {
      progress.say(tree.id() + " starts");
    }
    Mission mission =
        checkpoint.isPresent() ? node.start(tree, checkpoint.get()) : node.start(tree);
    MissionResult result =
        mission.result().whenComplete((ended, failure) -> tellEnd(tree, ended)).join();
    if (result.error().isPresent()) {
      return Failures.report(result.error().get(), terminal::err);
    }
    if (result.status() != Status.SUCCESS) {
      if (options.quiet && result.failure().isPresent()) {
        terminal.err(tree.id() + endingOf(result));
      }
      return ExitStatus.FAILURE;
    }
    try {
      result.valueAsText().ifPresent(session::endWith);
    } catch (IllegalStateException e) {
      terminal.err("belay: " + e.getMessage());
    }
    return ExitStatus.SUCCESS;
  }

  private static String endingOf(MissionResult result) {
    String why = result.failure().map(culprit -> ": " + culprit).orElse("");
    return result.status() == Status.IDLE ? " was halted" : " ended with " + result.status() + why;
  }

  private void tellEnd(Tree tree, @Nullable MissionResult result) {
    if (result != null && result.error().isEmpty()) {
      String ending = endingOf(result);
      // On the thread that reports the goals, so that it comes after their last lines.
      node.ros().scheduler().dispatch(() -> progress.say(tree.id() + ending));
    }
  }
}
