package dev.belay.cli.commands;

import dev.belay.cli.options.GraphOptions;
import dev.belay.cli.options.GuardOptions;
import dev.belay.cli.options.MissionOptions;
import dev.belay.cli.process.BadInput;
import dev.belay.cli.process.ExitStatus;
import dev.belay.cli.process.Invocation;
import dev.belay.cli.process.Session;
import dev.belay.core.Diagnostic;
import dev.belay.mission.RefusedTreesException;
import dev.belay.mission.TreeServer;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Run the trees of a folder on request, through the ExecuteTree action.",
    footer = MissionOptions.ROS_ARGS,
    sortOptions = false)
public final class ServeCommand implements Subcommand {
  @Parameters(
      paramLabel = "DIR",
      description = "The folder of the trees. 'belay ctl reload' reads them again.")
  private Path folder = Path.of("");

  @Option(
      names = "--action",
      paramLabel = "NAME",
      description = "The action's name. Default: bt_execution.")
  private String action = TreeServer.DEFAULT_ACTION;

  @Option(
      names = "--when-busy",
      paramLabel = "WHAT",
      description =
          "What to do with a goal that arrives while a mission runs: reject, queue or"
              + " preempt. Default: reject.")
  private TreeServer.WhenBusy whenBusy = TreeServer.WhenBusy.REJECT;

  @Option(
      names = "--queue-limit",
      paramLabel = "N",
      description =
          "How many missions may wait, up to "
              + TreeServer.LONGEST_QUEUE
              + ". Default: "
              + TreeServer.DEFAULT_QUEUE_LIMIT
              + ".")
  private @Nullable Integer queueLimit;

  @Mixin private MissionOptions options = new MissionOptions();
  @Mixin private GraphOptions graph = new GraphOptions();
  @Mixin private GuardOptions guards = new GuardOptions();

  @Override
  public int execute(Invocation invocation) {
    if (queueLimit != null && whenBusy != TreeServer.WhenBusy.QUEUE) {
      throw new BadInput("--queue-limit needs --when-busy queue");
    }
    if (queueLimit != null && (queueLimit < 1 || queueLimit > TreeServer.LONGEST_QUEUE)) {
      throw new BadInput("--queue-limit must be from 1 to " + TreeServer.LONGEST_QUEUE);
    }
    // Report a wrong folder before joining the graph.
    TreeFiles.in(folder);
    return Session.run(invocation, Session.NODE_NAME, this::serve);
  }

  private int serve(Session session) {
    Runner runner = Runner.onGraph(session, options, graph, guards);
    TreeServer.Builder builder =
        TreeServer.builder(runner.node, () -> runner.node.loader().read(TreeFiles.in(folder)))
            .whenBusy(whenBusy)
            .queueLimit(Objects.requireNonNullElse(queueLimit, TreeServer.DEFAULT_QUEUE_LIMIT))
            .treeOptions(runner::treeOptions)
            .progress(runner.progress::say);
    try {
      builder.action(action);
    } catch (IllegalArgumentException e) {
      throw new BadInput("--action: " + e.getMessage(), e);
    }
    TreeServer server;
    try {
      server = builder.start();
    } catch (RefusedTreesException e) {
      e.diagnostics().forEach(finding -> session.terminal().err(finding.toString()));
      if (e.diagnostics().stream().noneMatch(Diagnostic::isError)) {
        throw new BadInput("there is no tree in " + folder, e);
      }
      return ExitStatus.BAD_INPUT;
    }
    server.warnings().forEach(finding -> session.terminal().err(finding.toString()));
    runner.node.services().warnOfUnknownParameters();
    session
        .terminal()
        .out("Serving " + String.join(", ", server.treeIds()) + " on " + server.action());
    session.awaitSignal();
    return ExitStatus.SUCCESS;
  }
}
