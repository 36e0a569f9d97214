package dev.belay.cli;

import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.time.Scheduler;
import dev.belay.ros2.transport.Reach;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "Run the simulated robot as a process of its own, until a signal.",
    footer = MissionOptions.ROS_ARGS,
    sortOptions = false)
final class SimCommand implements Callable<Integer> {
  @Mixin private RobotOptions robot = new RobotOptions();
  @Mixin private InterfaceOptions layouts = new InterfaceOptions();
  @Mixin private GraphOptions graph = new GraphOptions();

  private final Invocation invocation;

  SimCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    return Session.run(invocation, Session.NODE_NAME + "_sim", this::simulate);
  }

  private int simulate(Session session) {
    Reach reach = graph.reachOr(new Reach.Loopback());
    Interfaces interfaces =
        reach instanceof Reach.Graph ? layouts.exact(invocation) : layouts.orFallback(invocation);
    GraphNode node =
        session.join(graph.transport(), reach, interfaces, session.parameters(), false);
    Scheduler scheduler = node.ros().scheduler();
    var report = new RobotReport(new Progress(session.log()::progress, scheduler));
    report.showState(robot.start(node, report), scheduler);
    Distro distro = interfaces.distro();
    String source =
        distro != null && interfaces.prefixes().isEmpty()
            ? distro.id()
            : interfaces.prefixes().toString();
    session
        .terminal()
        .out(
            "The simulated robot is ready as "
                + node.ros().transport().node()
                + ", with the layouts of "
                + source
                + ".");
    session.awaitSignal();
    return ExitStatus.SUCCESS;
  }
}
