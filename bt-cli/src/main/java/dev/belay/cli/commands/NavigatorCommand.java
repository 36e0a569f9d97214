package dev.belay.cli.commands;

import dev.belay.cli.options.GraphOptions;
import dev.belay.cli.options.GuardOptions;
import dev.belay.cli.options.MissionOptions;
import dev.belay.cli.process.ExitStatus;
import dev.belay.cli.process.Invocation;
import dev.belay.cli.process.Session;
import dev.belay.mission.navigator.Navigator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = "Replace Nav2's bt_navigator, with the same parameters and actions.",
    footer = MissionOptions.ROS_ARGS,
    sortOptions = false)
public final class NavigatorCommand implements Subcommand {
  @Mixin private MissionOptions options = new MissionOptions();
  @Mixin private GraphOptions graph = new GraphOptions();
  @Mixin private GuardOptions guards = new GuardOptions();

  @Override
  public int execute(Invocation invocation) {
    var own =
        new Invocation(
            invocation.rosArguments(),
            Navigator.environment(invocation.environment()),
            invocation.out(),
            invocation.err());
    return Session.run(own, Navigator.NODE_NAME, this::serve);
  }

  private int serve(Session session) {
    Runner runner = Runner.onGraph(session, options, graph, guards);
    Navigator.serve(runner.node, runner::treeOptions, runner.progress::say);
    session.terminal().out("Serving as the lifecycle node " + session.name());
    session.awaitSignal();
    return ExitStatus.SUCCESS;
  }
}
