package dev.belay.cli.process;

import dev.belay.cli.log.LogProvider;
import dev.belay.core.time.SteadyClock;
import dev.belay.mission.BelayNode;
import dev.belay.mission.BelayNodeBuilder;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.internal.Daemons;
import dev.belay.ros2.node.NodeParameters;
import dev.belay.ros2.transport.NodeName;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The life of a command that opens ROS nodes. The command may end by itself, by an error or by a
 * signal. In each case the nodes are shut down once, in reverse order. A goal in doubt or an
 * unfinished cleanup then decides the exit status.
 */
public final class Session {
  public static final String NODE_NAME = "belay";

  /** Something that keeps running after the nodes have closed, and the line that announces it. */
  private record Stay(String notice, Runnable end) {}

  private final Invocation invocation;
  private final NodeName name;
  private final Terminal terminal;
  private final NodeLog log;
  private final Deque<RosContext> nodes = new ArrayDeque<>();
  private final CompletableFuture<Boolean> leftInDoubt = new CompletableFuture<>();
  private final CompletableFuture<Boolean> secondSignal = new CompletableFuture<>();
  private volatile Supplier<CompletableFuture<?>> windDown =
      () -> CompletableFuture.completedFuture(true);
  private @Nullable String lastLine;
  private volatile @Nullable Stay stay;

  /** The exit status, set when the work is over and the process only waits for a signal. */
  private volatile OptionalInt settled = OptionalInt.empty();

  private volatile boolean closing;
  private volatile boolean leftUnfinished;
  private volatile boolean servesMissions;
  private volatile boolean jvmIsExiting;

  private Session(Invocation invocation, String defaultName) {
    this.invocation = invocation;
    this.name = invocation.rosArguments().node(defaultName);
    this.terminal = new Terminal(invocation.out(), invocation.err());
    this.log = new NodeLog(terminal, invocation.rosArguments(), name);
  }

  /** Runs a command's work, and returns the exit status. */
  public static int run(Invocation invocation, String defaultName, ToIntFunction<Session> work) {
    Session session = new Session(invocation, defaultName);
    LogProvider.redirect(session.log);
    Runtime.getRuntime().addShutdownHook(new Thread(session::closeAtExit, "belay-exit"));
    int status;
    boolean worked = false;
    try {
      status = work.applyAsInt(session);
      worked = true;
    } catch (RuntimeException | Error e) {
      // Whatever was still starting when a signal came fails. That is expected.
      status = session.closing ? ExitStatus.FAILURE : Failures.report(e, session.terminal::err);
    }
    boolean inDoubt = session.close();
    if (session.jvmIsExiting) {
      // The signal decides the status, and a second System.exit could overtake it.
      new CompletableFuture<>().join();
    }
    if (session.lastLine != null) {
      session.terminal.finishWith(session.lastLine);
    }
    status = session.overrule(inDoubt).orElse(status);
    Stay stay = session.stay;
    if (stay != null && worked) {
      session.settled = OptionalInt.of(status);
      invocation.err().println(stay.notice());
      new CompletableFuture<>().join();
    }
    return status;
  }

  /**
   * Keeps the process running after the command's work has returned and its nodes have closed. A
   * signal then ends it with the status of the work. Call it from that work.
   *
   * @param end runs when the process exits
   */
  public void stayUntilSignal(String notice, Runnable end) {
    stay = new Stay(notice, end);
  }

  /** Sets the line to print last, when the nodes have closed. Call it from the command's work. */
  public void endWith(String line) {
    lastLine = line;
  }

  public Terminal terminal() {
    return terminal;
  }

  public NodeLog log() {
    return log;
  }

  /**
   * The parameters that the ROS arguments give this command's node, with a default for {@code
   * startup_timeout}.
   */
  public NodeParameters parameters(Duration startupTimeout) {
    NodeParameters usual = NodeParameters.DEFAULTS;
    return invocation
        .rosArguments()
        .parameters(
            name,
            new NodeParameters(
                usual.tickPeriod(),
                usual.haltBudget(),
                usual.stopTimeout(),
                usual.useSimTime(),
                startupTimeout,
                usual.lease(),
                usual.navigation()));
  }

  public Invocation invocation() {
    return invocation;
  }

  public NodeName name() {
    return name;
  }

  /** Starts building this command's own node. */
  public BelayNodeBuilder node() {
    return BelayNode.builder(name.name())
        .name(name)
        .arguments(invocation.rosArguments())
        .environment(invocation.environment())
        .onUnfinished(
            what -> {
              if (closing || !servesMissions) {
                leftUnfinished = true;
              }
            })
        .closeAtExit(false);
  }

  /** Opens a node. The log goes to {@code /rosout} through the last that was opened. */
  public BelayNode open(BelayNodeBuilder builder) {
    // Not under the lock, since a signal must not wait for a survey of the graph.
    BelayNode node = builder.start();
    own(node.ros());
    log.publishThrough(node);
    return node;
  }

  /** Registers a node to be shut down with the session. */
  public RosContext own(RosContext node) {
    synchronized (this) {
      if (!closing) {
        nodes.addFirst(node);
        return node;
      }
    }
    node.close();
    throw new IllegalStateException("the process is exiting");
  }

  /** Sets the work to start at a signal. The nodes close when it is done, or at a second signal. */
  public void atSignal(Supplier<CompletableFuture<?>> work) {
    windDown = work;
  }

  /** Returns once a signal has closed the session. */
  public void awaitSignal() {
    // The clients are told how each mission has ended.
    servesMissions = true;
    leftInDoubt.join();
  }

  /** As {@link #awaitSignal()}, with a check that runs once in each period and may throw. */
  public void awaitSignal(Duration period, Runnable check) {
    servesMissions = true;
    SteadyClock clock = SteadyClock.system();
    while (!clock.await(leftInDoubt, clock.nanos() + period.toNanos())) {
      check.run();
    }
  }

  private void closeAtExit() {
    jvmIsExiting = true;
    if (!leftInDoubt.isDone()) {
      // On a thread of its own, since the cancels must not wait for its classes to load.
      new Thread(
              () -> SecondSignal.listen(SteadyClock.system(), this::haltCleanups), "belay-signals")
          .start();
      Daemons.attempt(() -> CompletableFuture.anyOf(windDown.get(), secondSignal).join());
    }
    OptionalInt overruled = overrule(close());
    Optional.ofNullable(stay).map(Stay::end).ifPresent(Daemons::attempt);
    // The only way to replace the status of an exit that is under way.
    (settled.isPresent() ? settled : overruled).ifPresent(Runtime.getRuntime()::halt);
  }

  private synchronized void haltCleanups() {
    secondSignal.complete(true);
    nodes.forEach(RosContext::haltCleanups);
  }

  private OptionalInt overrule(boolean inDoubt) {
    if (inDoubt) {
      return OptionalInt.of(ExitStatus.GOAL_IN_DOUBT);
    }
    return leftUnfinished ? OptionalInt.of(ExitStatus.UNFINISHED) : OptionalInt.empty();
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
        nodes.forEach(node -> goals.addAll(node.shutDown()));
        goals.forEach(goal -> terminal.err("belay: " + goal.describeDoubt()));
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
}
