package dev.belay.cli;

import dev.belay.core.Diagnostic;
import dev.belay.core.TreeDocument;
import dev.belay.core.TreeOptions;
import dev.belay.msg.InterfaceException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Run a tree to its end.",
    footer = MissionOptions.ROS_ARGS,
    sortOptions = false)
final class RunCommand implements Callable<Integer> {
  @Parameters(paramLabel = "TREE", description = "A tree file or a .btproj.")
  private Path file = Path.of("");

  @Option(
      names = "--tree",
      paramLabel = "ID",
      description = "Run this tree of the file, not its main one.")
  private @Nullable String treeId;

  @Option(
      names = "--sim",
      description = "Run on a simulated robot, out of every other process's reach.")
  private boolean simulated;

  @Mixin private RobotOptions robot = new RobotOptions();
  @Mixin private MissionOptions options = new MissionOptions();
  @Mixin private GraphOptions graph = new GraphOptions();

  private final Invocation invocation;

  RunCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    if (simulated && !graph.isDefault()) {
      throw new BadInput("--sim has a network of its own, so it takes no --transport or --reach");
    }
    if (!simulated && !robot.isDefault()) {
      throw new BadInput("--fault is for the simulated robot: add --sim");
    }
    Catalog catalog = simulated ? options.nodes.withoutRobot(invocation) : forRobot();
    return Session.run(
        invocation,
        Session.NODE_NAME,
        session -> {
          TreeDocument document = catalog.loader(catalog.registry()).read(file);
          Mission mission =
              simulated
                  ? Mission.onSimulatedRobot(session, catalog.interfaces(), options, robot)
                  : Mission.onGraph(session, catalog.interfaces(), options, graph);
          TreeOptions settings = mission.treeOptions().build();
          return mission.runToEnd(
              treeId == null
                  ? document.instantiate(settings)
                  : document.instantiate(treeId, settings));
        });
  }

  private Catalog forRobot() {
    try {
      return options.nodes.forRobot(invocation, graph, options.startupTimeout);
    } catch (InterfaceException noDistro) {
      // The tree's own mistakes need not wait for the next try.
      Catalog catalog = options.nodes.withoutRobot(invocation);
      catalog.check(catalog.loader(catalog.registry()).read(file), TreeOptions.builder()).stream()
          .filter(Diagnostic::isError)
          .forEach(invocation.err()::println);
      throw noDistro;
    }
  }
}
