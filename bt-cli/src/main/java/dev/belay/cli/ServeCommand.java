package dev.belay.cli;

import dev.belay.core.Diagnostic;
import dev.belay.core.TreeDocument;
import dev.belay.ros2.transport.Remapping;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Serve the trees of a folder through the ExecuteTree action.",
    footer = MissionOptions.ROS_ARGS,
    sortOptions = false)
final class ServeCommand implements Callable<Integer> {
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

  private final Invocation invocation;

  ServeCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    List<Path> files = TreeFiles.in(folder);
    Catalog catalog = options.nodes.forRobot(invocation, graph, options.startupTimeout);
    return Session.run(invocation, Session.NODE_NAME, session -> serve(session, catalog, files));
  }

  private int serve(Session session, Catalog catalog, List<Path> files) {
    TreeDocument trees = catalog.loader(catalog.registry()).read(files);
    Mission mission = Mission.onGraph(session, catalog.interfaces(), options, graph);
    List<Diagnostic> findings =
        trees.check(mission.treeOptions().set(TreeServer.PAYLOAD, "").build());
    findings.forEach(finding -> session.terminal().err(finding.toString()));
    if (findings.stream().anyMatch(Diagnostic::isError)) {
      return ExitStatus.BAD_INPUT;
    }
    if (trees.treeIds().isEmpty()) {
      throw new BadInput("there is no tree in " + folder);
    }
    String name;
    try {
      name = mission.ros().resolve(Remapping.Kind.ACTION, action);
    } catch (IllegalArgumentException e) {
      throw new BadInput("--action: " + e.getMessage(), e);
    }
    var server =
        new TreeServer(mission.ros(), trees, mission::treeOptions, mission::run, mission::say);
    server.listen(action);
    session.terminal().out("Serving " + String.join(", ", trees.treeIds()) + " on " + name);
    server.runMissions();
    return ExitStatus.SUCCESS;
  }
}
