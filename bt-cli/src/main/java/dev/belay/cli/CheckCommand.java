package dev.belay.cli;

import dev.belay.core.Diagnostic;
import dev.belay.core.NodeRegistry;
import dev.belay.core.TreeDocument;
import dev.belay.core.TreeLoader;
import dev.belay.core.TreeOptions;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Load trees without a robot, and list their mistakes.", sortOptions = false)
final class CheckCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "TREE",
      description =
          "A tree file or a .btproj. A folder's files are checked together, as serve loads them.")
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = "--models",
      paramLabel = "FILE",
      description = "Take nodes and their ports from this file's TreeNodesModel.")
  private List<Path> models = new ArrayList<>();

  @Option(
      names = "--assume-unknown",
      description =
          "List, and take on trust, unknown nodes, subtrees and includes, and unknown ports of all"
              + " but the built-in nodes.")
  private boolean assumeUnknown;

  @Mixin private BlackboardOptions blackboard = new BlackboardOptions();
  @Mixin private NodeOptions nodes = new NodeOptions();

  private final Invocation invocation;

  CheckCommand(Invocation invocation) {
    this.invocation = invocation;
  }

  @Override
  public Integer call() {
    Catalog catalog = nodes.withoutRobot(invocation);
    NodeRegistry registry = catalog.registry();
    models.forEach(registry::registerModels);
    TreeLoader strict = catalog.loader(registry);
    TreeLoader loader = assumeUnknown ? strict.assumingUnknown() : strict;
    boolean sound = true;
    for (Path path : paths) {
      TreeDocument document =
          loader.read(Files.isDirectory(path) ? TreeFiles.in(path) : List.of(path));
      List<Diagnostic> findings =
          catalog.check(document, blackboard.applyTo(TreeOptions.builder()));
      print(path, findings);
      sound &= findings.stream().noneMatch(Diagnostic::isError);
    }
    return sound ? ExitStatus.SUCCESS : ExitStatus.BAD_INPUT;
  }

  private void print(Path path, List<Diagnostic> findings) {
    findings.forEach(invocation.err()::println);
    invocation.err().flush();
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
    out.flush();
  }

  private static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
