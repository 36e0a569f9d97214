package dev.belay.cli.commands;

import dev.belay.cli.options.GraphOptions;
import dev.belay.cli.options.GuardOptions;
import dev.belay.cli.options.MissionOptions;
import dev.belay.cli.process.BadInput;
import dev.belay.cli.process.ExitStatus;
import dev.belay.cli.process.Invocation;
import dev.belay.cli.process.Session;
import dev.belay.core.Diagnostic;
import dev.belay.core.TreeDocument;
import dev.belay.mission.TreeServer;
import dev.belay.ros2.transport.Remapping;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Serve the trees of a folder through the ExecuteTree action.",
    footer = MissionOptions.ROS_ARGS,
    sortOptions = false)
public final class ServeCommand implements Subcommand {
  @Parameters(
      paramLabel = "DIR",
      description = "The folder of the trees. They are read once, at the start.")
  private Path folder = Path.of("");

  @Option(
      names = "--action",
      paramLabel = "NAME",
      description = "The action's name. Default: bt_execution.")
  private String action = "bt_execution";

  @Mixin private MissionOptions options = new MissionOptions();
  @Mixin private GraphOptions graph = new GraphOptions();
  @Mixin private GuardOptions guards = new GuardOptions();

  @Override
  public int execute(Invocation invocation) {
    List<Path> files = TreeFiles.in(folder);

    return Session.run(invocation, Session.NODE_NAME, session -> serve(session, files));
  }

  private int serve(Session session, List<Path> files) {
    Runner runner = Runner.onGraph(session, options, graph, guards);
    TreeDocument trees = runner.node.loader().read(files);
    List<Diagnostic> findings =
        trees.check(runner.treeOptions().set(TreeServer.PAYLOAD, "").build());
    findings.forEach(finding -> session.terminal().err(finding.toString()));
    if (findings.stream().anyMatch(Diagnostic::isError)) {
      return ExitStatus.BAD_INPUT;
    }
    if (trees.treeIds().isEmpty()) {
      throw new BadInput("there is no tree in " + folder);
    }
    runner.node.services().warnOfUnknownParameters();
    String name;
    try {
      name = runner.node.ros().resolve(Remapping.Kind.ACTION, action);
    } catch (IllegalArgumentException e) {
      throw new BadInput("--action: " + e.getMessage(), e);
    }
    TreeServer.serve(runner.node, action, trees, runner::treeOptions, runner.progress::say);
    session.terminal().out("Serving " + String.join(", ", trees.treeIds()) + " on " + name);
    session.awaitSignal();
    return ExitStatus.SUCCESS;
  }
}
