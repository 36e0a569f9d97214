package dev.belay.cli.commands;

import static java.util.Objects.requireNonNull;

import dev.belay.cli.ctl.Choice;
import dev.belay.cli.ctl.Console;
import dev.belay.cli.ctl.Request;
import dev.belay.cli.ctl.StartedMission;
import dev.belay.cli.options.GraphOptions;
import dev.belay.cli.options.InterfaceOptions;
import dev.belay.cli.process.BadInput;
import dev.belay.cli.process.ExitStatus;
import dev.belay.cli.process.Invocation;
import dev.belay.cli.process.Session;
import dev.belay.mission.operator.NoAnswerException;
import dev.belay.mission.operator.RemoteBelay;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.LeftoverStore;
import dev.belay.ros2.action.SendOptions;
import dev.belay.ros2.guardian.Guardian;
import dev.belay.ros2.node.DataFile;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TransportProvider;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Start, watch, cancel or pause the missions of a running Belay.",
    footer = {
      "%nRequests:",
      "  status       Show the missions, and the goals in doubt.",
      "  watch        Show the status each time it changes. Ctrl-C cancels nothing.",
      "  list         List the loaded trees.",
      "  start TREE   Run a mission to its end. Ctrl-C cancels it.",
      "  cancel [ID]  Cancel all missions, running and waiting, or only this one.",
      "  pause        Stop the robot, and keep the missions' progress.",
      "  resume       Continue after a pause, or after a cleanup that did not finish.",
      "  release ID   Declare that the robot is at rest, although this goal is in doubt.",
      "  reload       Read the trees again.",
      "%nExit status: 0 done, 1 failed, refused or no answer, 2 bad input, 130 or 143 after a signal;",
      "3 if a goal may still be running."
    },
    sortOptions = false)
public final class CtlCommand implements Subcommand {
  /** The node is hidden, since it is not part of the robot. */
  private static final String NODE_NAME = "_belay_ctl";

  @Parameters(
      index = "0",
      paramLabel = "REQUEST",
      description = "One of the requests that are listed below.")
  private String word = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "TREE|ID",
      description = "The tree to start, or the id to cancel or release.")
  private @Nullable String operand;

  @Option(
      names = "--payload",
      paramLabel = "TEXT",
      description = "For start: the text that the tree reads as {payload}.")
  private @Nullable String payload;

  @Option(
      names = "--payload-file",
      paramLabel = "FILE",
      description = "For start: read the payload from a JSON or YAML file.")
  private @Nullable Path payloadFile;

  @Option(
      names = "--node",
      paramLabel = "NAME",
      description = "The name or namespace of the Belay node. You need it if there are several.")
  private String node = "/";

  @Option(
      names = "--discovery-timeout",
      paramLabel = "MS",
      description = "How long to look for the Belay node. Default: 5000.")
  private Duration patience = SendOptions.DEFAULT_TIMEOUT;

  @Option(
      names = {"-q", "--quiet"},
      description = "For start: show only the result.")
  private boolean quiet;

  @Mixin private GraphOptions graph = new GraphOptions();
  @Mixin private InterfaceOptions layouts = new InterfaceOptions();

  @Override
  public int execute(Invocation invocation) {
    Request request = Request.parse(word, operand);
    if (request != Request.START && (payload != null || payloadFile != null)) {
      throw new BadInput("a payload is only for start");
    }
    String where = where();
    String text = payload();
    return Session.run(
        invocation,
        NODE_NAME,
        session -> {
          RosContext ros = join(session, request == Request.START);
          try {
            RemoteBelay belay = Choice.of(RemoteBelay.find(ros, where, patience), request, where);
            return request == Request.START
                ? new StartedMission(session, ros, belay, quiet).run(requireNonNull(operand), text)
                : new Console(session.terminal(), ros, belay).run(request, operand);
          } catch (NoAnswerException | Choice.NotFound e) {
            // After a signal, this process has left the graph, not the other one.
            if (!ros.isShuttingDown()) {
              session.terminal().err("belay: " + e.getMessage());
            }
            return ExitStatus.FAILURE;
          }
        });
  }

  private String where() {
    try {
      return node.equals("/") ? node : NodeName.of(NODE_NAME).qualify(node.replaceFirst("/$", ""));
    } catch (IllegalArgumentException e) {
      throw new BadInput("--node: " + e.getMessage(), e);
    }
  }

  private String payload() {
    if (payloadFile == null) {
      return Objects.requireNonNullElse(payload, "");
    }
    if (payload != null) {
      throw new BadInput("give --payload or --payload-file, not both");
    }
    try {
      return DataFile.read(payloadFile).toString();
    } catch (IllegalArgumentException e) {
      throw new BadInput("--payload-file: " + e.getMessage(), e);
    }
  }

  /** The node has no parameters and no {@code /rosout}, which would only slow its start. */
  private RosContext join(Session session, boolean sendsGoal) {
    Invocation invocation = session.invocation();
    // All its types have one layout in every distribution.
    Interfaces interfaces = layouts.orFallback(invocation);
    var options =
        new TransportOptions(
            session.name(),
            graph.reachOr(new Reach.Graph()),
            interfaces,
            invocation.rosArguments().environment(invocation.environment()));
    // First, since no goal is sent before the guardian's JVM has started.
    String transport = graph.transportFor(options);
    Guardian guardian = sendsGoal ? Guardian.start(transport, options) : null;
    try {
      RosContext.Builder ros =
          RosContext.builder(TransportProvider.named(transport).open(options), interfaces)
              // The next ctl may be meant for another robot, and must not cancel this one's
              // mission.
              .leftovers(LeftoverStore.NONE)
              .closeAtExit(false);
      return session.own((guardian == null ? ros.withoutGuardian() : ros.guard(guardian)).build());
    } catch (RuntimeException e) {
      Optional.ofNullable(guardian).ifPresent(Guardian::close);
      throw e;
    }
  }
}
