package dev.belay.cli.commands;

import dev.belay.cli.options.GraphOptions;
import dev.belay.cli.options.InterfaceOptions;
import dev.belay.cli.options.MissionOptions;
import dev.belay.cli.process.ExitStatus;
import dev.belay.cli.process.Invocation;
import dev.belay.cli.process.Session;
import dev.belay.mission.BelayNode;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.LeftoverStore;
import dev.belay.ros2.guardian.RobotGuard;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.Transport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "Run on the robot, and cancel the goals of a Belay that can no longer reach it.",
    footer = MissionOptions.ROS_ARGS,
    sortOptions = false)
public final class GuardCommand implements Subcommand {
  @Mixin private InterfaceOptions layouts = new InterfaceOptions();
  @Mixin private GraphOptions graph = new GraphOptions();

  @Override
  public int execute(Invocation invocation) {
    return Session.run(invocation, Session.NODE_NAME + "_guard", this::guard);
  }

  private int guard(Session session) {
    // Cancels and status have one layout in every distribution, and the file is the guard's own.
    BelayNode node =
        session.open(
            graph
                .applyTo(session.node(), new Reach.Graph())
                .interfaces(layouts.orFallback(session.invocation()))
                .withoutGuardian()
                .leftovers(LeftoverStore.NONE));
    node.services().warnOfUnknownParameters();
    RosContext ros = node.ros();
    Transport transport = ros.transport();
    ros.own(
        RobotGuard.start(
            transport,
            ros.interfaces(),
            ros.scheduler(),
            session.invocation().rosArguments().remapping(session.name()),
            RobotGuard.fileOf(transport)));
    session.terminal().out("Guarding the goals of the namespace " + transport.node().namespace());
    session.awaitSignal();
    return ExitStatus.SUCCESS;
  }
}
