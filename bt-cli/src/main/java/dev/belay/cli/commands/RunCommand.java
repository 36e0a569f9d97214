package dev.belay.cli.commands;

import dev.belay.cli.options.Catalog;
import dev.belay.cli.options.CheckpointOptions;
import dev.belay.cli.options.GraphOptions;
import dev.belay.cli.options.GuardOptions;
import dev.belay.cli.options.MissionOptions;
import dev.belay.cli.options.RobotOptions;
import dev.belay.cli.process.BadInput;
import dev.belay.cli.process.Invocation;
import dev.belay.cli.process.Session;
import dev.belay.cli.process.Terminal;
import dev.belay.core.Diagnostic;
import dev.belay.core.Tree;
import dev.belay.core.TreeDocument;
import dev.belay.core.TreeOptions;
import dev.belay.mission.Checkpoint;
import dev.belay.msg.definition.InterfaceException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Run a tree to its end.",
    footer = MissionOptions.ROS_ARGS,
    sortOptions = false)
public final class RunCommand implements Subcommand {
  @Parameters(paramLabel = "TREE", description = "A tree file or a .btproj.")
  private Path file = Path.of("");

  @Option(
      names = "--tree",
      paramLabel = "ID",
      description = "Run this tree of the file instead of the main tree.")
  private @Nullable String treeId;

  @Option(
      names = "--sim",
      description = "Run on a simulated robot that no other process can reach.")
  private boolean simulated;

  @Mixin private RobotOptions robot = new RobotOptions();
  @Mixin private MissionOptions options = new MissionOptions();
  @Mixin private CheckpointOptions checkpoint = new CheckpointOptions();
  @Mixin private GraphOptions graph = new GraphOptions();
  @Mixin private GuardOptions guards = new GuardOptions();

  @Override
  public int execute(Invocation invocation) {
    if (simulated && !graph.isDefault()) {
      throw new BadInput("--sim has a network of its own, so it takes no --transport or --reach");
    }
    if (simulated && guards.requiresGuard()) {
      throw new BadInput("--sim has a network of its own, which no robot guard can join");
    }
    if (!simulated && !robot.isDefault()) {
      throw new BadInput("--fault is for the simulated robot: add --sim");
    }
    if (checkpoint
        .chosen()
        .map(Checkpoint::file)
        .filter(options.monitoring::tracesTo)
        .isPresent()) {
      throw new BadInput("--checkpoint and --trace name the same file; give each its own");
    }
    return Session.run(invocation, Session.NODE_NAME, this::run);
  }

  private int run(Session session) {
    Runner runner = simulated ? Runner.onSimulatedRobot(session, options, robot) : onGraph(session);
    TreeDocument document = runner.node.loader().read(file);
    TreeOptions settings = runner.treeOptions().build();
    Tree tree =
        treeId == null ? document.instantiate(settings) : document.instantiate(treeId, settings);
    // A script or a launch file waits for the command to end.
    if (Terminal.isInteractive()) {
      runner.keepPage(session);
    }
    return runner.runToEnd(tree, checkpoint.chosen(), session);
  }

  private Runner onGraph(Session session) {
    try {
      return Runner.onGraph(session, options, graph, guards);
    } catch (InterfaceException noDistro) {
      // Report the tree's mistakes too, so that the user can fix both before the next try.
      Invocation invocation = session.invocation();
      Catalog catalog = options.nodes.withoutRobot(invocation);
      catalog.check(catalog.loader().read(file), TreeOptions.builder(), invocation).stream()
          .filter(Diagnostic::isError)
          .forEach(mistake -> session.terminal().err(mistake.toString()));
      throw noDistro;
    }
  }
}
