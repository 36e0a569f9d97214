package dev.belay.cli;

import dev.belay.cli.log.LogProvider;
import dev.belay.core.TreeOptions;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.ros2.node.NavigationParameters;
import dev.belay.ros2.node.NodeParameters;
import dev.belay.ros2.node.RosArguments;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.TransportOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.ToIntFunction;

/**
 * The life of a command that opens ROS nodes. However it ends, by itself, by an error or by a
 * signal, the nodes are shut down once, in the order of their opening, and a goal in doubt decides
 * the status.
 */
final class Session {
  static final String NODE_NAME = "belay";

  private final Invocation invocation;
  private final NodeName name;
  private final Terminal terminal;
  private final NodeLog log;
  private final List<RosContext> contexts = new ArrayList<>();
  private final CompletableFuture<Boolean> leftInDoubt = new CompletableFuture<>();
  private volatile boolean closing;
  private volatile boolean jvmIsExiting;

  private Session(Invocation invocation, String defaultName) {
    this.invocation = invocation;
    this.name = invocation.rosArguments().node(defaultName);
    this.terminal = new Terminal(invocation.out(), invocation.err());
    this.log = new NodeLog(terminal, invocation.rosArguments(), name);
  }

  /** Runs a command's work, and returns the exit status. */
  static int run(Invocation invocation, String defaultName, ToIntFunction<Session> work) {
    Session session = new Session(invocation, defaultName);
    LogProvider.redirect(session.log);
    Runtime.getRuntime().addShutdownHook(new Thread(session::closeAtExit, "belay-exit"));
    int status;
    try {
      status = work.applyAsInt(session);
    } catch (RuntimeException | Error e) {
      // Whatever was still starting when a signal came fails, which is no news.
      status = session.closing ? ExitStatus.FAILURE : Failures.report(e, session.terminal::err);
    }
    boolean inDoubt = session.close();
    if (session.jvmIsExiting) {
      // The signal decides the status, and a second System.exit could overtake it.
      new CompletableFuture<>().join();
    }
    return inDoubt ? ExitStatus.GOAL_IN_DOUBT : status;
  }

  Terminal terminal() {
    return terminal;
  }

  NodeLog log() {
    return log;
  }

  /** The parameters that the ROS arguments give this command's node. */
  NodeParameters parameters() {
    return parameters(RosContext.DEFAULT_STARTUP_TIMEOUT);
  }

  /** The same, with another default for {@code startup_timeout}. */
  NodeParameters parameters(Duration startupTimeout) {
    TreeOptions tree = TreeOptions.defaults();
    var defaults =
        new NodeParameters(
            tree.tickPeriod(),
            tree.haltBudget(),
            RosContext.DEFAULT_STOP_TIMEOUT,
            false,
            startupTimeout,
            NavigationParameters.DEFAULTS);
    return invocation.rosArguments().parameters(name, defaults);
  }

  /** Opens this command's own node, whose log goes to {@code /rosout}. */
  GraphNode join(
      String transport,
      Reach reach,
      Interfaces interfaces,
      NodeParameters parameters,
      boolean guarded) {
    GraphNode node = open(name, transport, reach, interfaces, parameters, guarded);
    log.publishThrough(node);
    return node;
  }

  /** Opens a second node in the same namespace, for a robot that lives in this process. */
  GraphNode joinAsRobot(Reach reach, Interfaces interfaces, NodeParameters parameters) {
    NodeName robot = new NodeName(name.namespace(), name.name() + "_sim");
    return open(robot, GraphOptions.EMBEDDED, reach, interfaces, parameters, false);
  }

  private synchronized GraphNode open(
      NodeName node,
      String transport,
      Reach reach,
      Interfaces interfaces,
      NodeParameters parameters,
      boolean guarded) {
    if (closing) {
      throw new IllegalStateException("the process is exiting");
    }
    RosArguments arguments = invocation.rosArguments();
    var options =
        new TransportOptions(
            node, reach, interfaces, arguments.environment(invocation.environment()));
    GraphNode opened = GraphNode.open(transport, options, arguments, parameters, guarded);
    contexts.add(opened.ros());
    return opened;
  }

  /** Returns once a signal has closed the session. */
  void awaitSignal() {
    leftInDoubt.join();
  }

  private void closeAtExit() {
    jvmIsExiting = true;
    if (close()) {
      // The only way to replace the status of an exit that is under way.
      Runtime.getRuntime().halt(ExitStatus.GOAL_IN_DOUBT);
    }
  }

  /** Returns whether a goal is left in doubt. */
  private boolean close() {
    boolean first;
    synchronized (this) {
      first = !closing;
      closing = true;
    }
    if (first) {
      // If shutting down itself fails, nothing is proved.
      boolean doubt = true;
      try {
        List<GoalHandle<?, ?>> goals = new ArrayList<>();
        for (RosContext context : contexts) {
          goals.addAll(context.shutDown());
        }
        goals.forEach(goal -> terminal.err("belay: " + describeDoubt(goal)));
        doubt = !goals.isEmpty();
      } catch (RuntimeException | Error e) {
        Failures.report(e, terminal::err);
      } finally {
        terminal.flush();
        leftInDoubt.complete(doubt);
      }
    }
    return leftInDoubt.join();
  }

  static String describeDoubt(GoalHandle<?, ?> goal) {
    return goal + " may still be running: " + goal.haltOutcome().orElse(HaltOutcome.UNCONFIRMED);
  }
}
