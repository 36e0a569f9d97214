package dev.belay.cli.commands;

import dev.belay.cli.options.GraphOptions;
import dev.belay.cli.options.InterfaceOptions;
import dev.belay.cli.options.MissionOptions;
import dev.belay.cli.options.RobotOptions;
import dev.belay.cli.process.BadInput;
import dev.belay.cli.process.ExitStatus;
import dev.belay.cli.process.Invocation;
import dev.belay.cli.process.Session;
import dev.belay.cli.progress.Progress;
import dev.belay.cli.progress.RobotReport;
import dev.belay.mission.BelayNode;
import dev.belay.mission.BelayNodeBuilder;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.graph.Survey;
import dev.belay.ros2.time.Scheduler;
import dev.belay.ros2.transport.Announcement;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.Remapping;
import dev.belay.ros2.transport.RosGraph;
import java.time.Duration;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "Run the simulated robot as a separate process, until Ctrl-C.",
    footer = MissionOptions.ROS_ARGS,
    sortOptions = false)
public final class SimCommand implements Subcommand {
  /** Nodes that are up usually answer a newcomer at once. */
  private static final Duration DISCOVERY = Duration.ofSeconds(1);

  /** Long enough for a client that is waiting to find the servers before they are active. */
  private static final Duration ACTIVATION = Duration.ofMillis(300);

  @Mixin private RobotOptions robot = new RobotOptions();
  @Mixin private InterfaceOptions layouts = new InterfaceOptions();
  @Mixin private GraphOptions graph = new GraphOptions();

  @Override
  public int execute(Invocation invocation) {
    return Session.run(invocation, Session.NODE_NAME + "_sim", this::simulate);
  }

  private int simulate(Session session) {
    Reach reach = graph.reachOr(new Reach.Loopback());
    BelayNodeBuilder builder = graph.applyTo(session.node(), reach).withoutGuardian();
    BelayNode node =
        session.open(
            reach instanceof Reach.Graph
                ? layouts.exact(builder, session.invocation())
                : builder.interfaces(layouts.orFallback(session.invocation())));
    node.services().warnOfUnknownParameters();
    Interfaces interfaces = node.ros().interfaces();
    Scheduler scheduler = node.ros().scheduler();
    RosContext ros = node.ros();
    RosGraph others = ros.transport().graph();
    if (reach instanceof Reach.Graph) {
      scheduler.await(
          new CompletableFuture<>(), scheduler.nanos() + Survey.ANNOUNCEMENT_PERIOD.toNanos());
    }
    refuseBesideRobot(
        ros,
        Survey.of(others, scheduler, DISCOVERY).endpoints(),
        Stream.of("/tf", "/tf_static")
            .map(topic -> ros.resolve(Remapping.Kind.TOPIC, topic))
            .toList());
    var report = new RobotReport(new Progress(session.log()::progress, scheduler));
    report.showState(robot.start(node, ACTIVATION, report), scheduler);
    scheduler.await(new CompletableFuture<>(), scheduler.nanos() + ACTIVATION.toNanos());
    Distro distro = interfaces.distro();
    String source =
        distro != null && interfaces.prefixes().isEmpty()
            ? distro.id()
            : interfaces.prefixes().toString();
    String ready = "The simulated robot is ready as %s, with the layouts of %s.";
    session.terminal().out(ready.formatted(node.ros().transport().node(), source));
    // A robot can start later, or be slow to answer. By then, transforms may be a client's own.
    session.awaitSignal(DISCOVERY, () -> refuseBesideRobot(ros, others.announcements(), List.of()));
    return ExitStatus.SUCCESS;
  }

  /** A goal reaches every server of its name, and transforms of two robots would be mixed. */
  private static void refuseBesideRobot(
      RosContext ros, List<Announcement> others, List<String> transforms) {
    String namespace = ros.transport().node().namespace().replaceFirst("/?$", "/");
    SortedSet<String> found = new TreeSet<>();
    for (Announcement end : others) {
      if (end.role() != Announcement.Role.PUBLISHER) {
        continue;
      }
      if (transforms.contains(end.name())) {
        found.add(end.name());
      } else if (end.name().startsWith(namespace)
          && end.type().matches("(nav2_msgs|control_msgs|moveit_msgs)/action/.*")) {
        found.add(end.name().replaceFirst("/_action/.*", ""));
      }
    }
    if (!found.isEmpty()) {
      throw new BadInput(
          "a robot is already on this graph ("
              + String.join(", ", found)
              + "), and would get the simulated one's goals: give this command and its clients"
              + " --reach isolated=KEY, or another ROS_DOMAIN_ID");
    }
  }
}
