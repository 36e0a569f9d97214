package dev.belay.cli.commands;

import dev.belay.cli.options.BlackboardOptions;
import dev.belay.cli.options.Catalog;
import dev.belay.cli.options.GraphOptions;
import dev.belay.cli.options.NodeOptions;
import dev.belay.cli.process.BadInput;
import dev.belay.cli.process.ExitStatus;
import dev.belay.cli.process.Invocation;
import dev.belay.cli.process.Session;
import dev.belay.cli.process.Terminal;
import dev.belay.core.Diagnostic;
import dev.belay.core.TreeDocument;
import dev.belay.core.TreeLoader;
import dev.belay.core.TreeOptions;
import dev.belay.mission.BelayNode;
import dev.belay.ros2.action.LeftoverStore;
import dev.belay.ros2.graph.Needs;
import dev.belay.ros2.transport.Reach;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "List the mistakes in trees. This sends no goal.", sortOptions = false)
public final class CheckCommand implements Subcommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "TREE",
      description =
          "A tree file or a .btproj. A folder's files are checked together, as serve loads them.")
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = "--models",
      paramLabel = "FILE",
      description = "Read nodes and their ports from the TreeNodesModel in this file.")
  private List<Path> models = new ArrayList<>();

  @Option(
      names = "--assume-unknown",
      description =
          "Accept unknown nodes, subtrees, includes and ports, and list them. Unknown"
              + " ports of built-in nodes are still errors.")
  private boolean assumeUnknown;

  @Option(
      names = "--live",
      description =
          "Also check that the robot has each action, service, topic and frame that the"
              + " trees need.")
  private boolean live;

  @Mixin private BlackboardOptions blackboard = new BlackboardOptions();
  @Mixin private NodeOptions nodes = new NodeOptions();
  @Mixin private GraphOptions graph = new GraphOptions();

  @Override
  public int execute(Invocation invocation) {
    if (!live) {
      if (!graph.isDefault()) {
        throw new BadInput("--transport and --reach are for --live");
      }
      Catalog catalog = nodes.withoutRobot(invocation);
      models.forEach(catalog.registry()::registerModels);
      return check(
          invocation,
          catalog.loader(),
          (document, options) -> catalog.check(document, options, invocation),
          TreeOptions::builder);
    }
    return Session.run(invocation, Session.NODE_NAME, this::checkLive);
  }

  private int checkLive(Session session) {
    BelayNode node =
        session.open(
            nodes
                .forRobot(graph.applyTo(session.node(), new Reach.Graph()), session.invocation())
                .nodes(registry -> models.forEach(registry::registerModels))
                .withoutGuardian()
                .leftovers(LeftoverStore.NONE));
    Needs needs = new Needs();
    int status =
        check(
            session.invocation(),
            node.loader(),
            (document, options) -> document.check(options.build()),
            () -> node.treeOptions().service(Needs.class, needs));
    node.services().warnOfUnknownParameters();
    boolean met = LiveCheck.run(needs.list(), node.ros().scheduler(), session.terminal()::out);
    return status == ExitStatus.SUCCESS && !met ? ExitStatus.FAILURE : status;
  }

  private int check(
      Invocation invocation,
      TreeLoader given,
      BiFunction<TreeDocument, TreeOptions.Builder, List<Diagnostic>> checker,
      Supplier<TreeOptions.Builder> options) {
    TreeLoader loader = assumeUnknown ? given.assumingUnknown() : given;
    boolean sound = true;
    for (Path path : paths) {
      TreeDocument document =
          loader.read(Files.isDirectory(path) ? TreeFiles.in(path) : List.of(path));
      List<Diagnostic> findings = checker.apply(document, blackboard.applyTo(options.get()));
      print(path, findings, invocation);
      sound &= findings.stream().noneMatch(Diagnostic::isError);
    }
    return sound ? ExitStatus.SUCCESS : ExitStatus.BAD_INPUT;
  }

  private static void print(Path path, List<Diagnostic> findings, Invocation invocation) {
    findings.forEach(invocation.err()::println);
    long errors = findings.stream().filter(Diagnostic::isError).count();
    long warnings =
        findings.stream().filter(d -> d.severity() == Diagnostic.Severity.WARNING).count();
    long assumed = findings.size() - errors - warnings;
    PrintWriter out = invocation.out();
    out.println(
        Terminal.escape(path.toString())
            + ": "
            + (errors == 0 ? "ok" : count(errors, "error"))
            + (warnings == 0 ? "" : ", " + count(warnings, "warning"))
            + (assumed == 0 ? "" : ", " + assumed + " taken on trust"));
  }

  private static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
