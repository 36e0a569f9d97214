package dev.belay.sim.kit;

import dev.belay.core.NodeRegistry;
import dev.belay.core.NodeSpec;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeLoader;
import dev.belay.core.TreeOptions;
import dev.belay.msg.ActionType;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.MessageType;
import dev.belay.msg.ServiceType;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.ros2.node.RosParameter;
import dev.belay.ros2.nodes.WaitForGoalsToStop;
import dev.belay.ros2.time.Scheduler;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Remapping;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A ROS context, a network and servers in virtual time, for one test. As a JUnit extension it fails
 * a test that leaves a goal running.
 *
 * <pre>{@code
 * @RegisterExtension final RosTestBench bench = new RosTestBench(Distro.JAZZY);
 * }</pre>
 */
@SuppressWarnings("exports") // A test requires JUnit itself, and the simulated robot needs none.
public final class RosTestBench implements AfterEachCallback, AutoCloseable {
  private static final Duration LONGEST_RUN = Duration.ofHours(2);

  /** A test may let time pass without ticking. */
  private static final Duration NO_LEASE = Duration.ofDays(365);

  /** A call of the escalation hook. */
  public record Escalation(GoalHandle<?, ?> goal, HaltOutcome outcome) {}

  private final ManualClock clock = new ManualClock();
  private final InMemoryNetwork network = new InMemoryNetwork(clock);
  private final NodeRegistry registry =
      new NodeRegistry().register(WaitForGoalsToStop.TYPE).register(RosParameter.TYPE);
  private final List<ScriptedServer<?, ?, ?>> servers = new ArrayList<>();
  private final List<Runnable> peersToClose = new ArrayList<>();
  private final List<RosContext> contexts = new ArrayList<>();
  private final List<Tree> trees = new ArrayList<>();
  private final List<Escalation> escalations = new ArrayList<>();
  private final Set<GoalId> excused = new HashSet<>();
  private final Interfaces interfaces;
  private final RosContext ros;

  /** A bench with a distribution's bundled layouts. */
  public RosTestBench(Distro distro) {
    this(Interfaces.bundled(distro));
  }

  /** A bench with these layouts. */
  public RosTestBench(Interfaces interfaces) {
    this.interfaces = interfaces;
    this.ros = context(network.join("belay"));
  }

  /** The time of the network, the servers and the trees. */
  public ManualClock clock() {
    return clock;
  }

  /** The network, to delay or lose messages. */
  public InMemoryNetwork network() {
    return network;
  }

  /** The context that the bench's trees use. It has no lease until a test sets one. */
  public RosContext ros() {
    return ros;
  }

  /** The nodes that the bench's trees may use. Register yours before loading a tree. */
  public NodeRegistry registry() {
    return registry;
  }

  /** Another context on a transport of this network: a second client, or a simulated robot. */
  public RosContext context(InMemoryTransport transport) {
    return context(transport, Duration.ZERO);
  }

  /**
   * As {@link #context(InMemoryTransport)}, but the context waits for a robot to start. The bench's
   * own context does not wait.
   */
  public RosContext context(InMemoryTransport transport, Duration startupTimeout) {
    RosContext context =
        RosContext.builder(transport, interfaces)
            .scheduler(clock)
            .startupTimeout(startupTimeout)
            .lease(NO_LEASE)
            .rosTime(() -> Instant.ofEpochSecond(1, clock.nanos()))
            .goalIds(new SplittableRandom(contexts.size()))
            .onEscalation((goal, outcome) -> escalations.add(new Escalation(goal, outcome)))
            .closeAtExit(false)
            .build();
    contexts.add(context);
    return context;
  }

  /** Starts a scripted server, as a node of its own. */
  public <G, F, R> ScriptedServer<G, F, R> server(ActionType<G, F, R> type, String name) {
    String fullName = ros.resolve(Remapping.Kind.ACTION, name);
    ScriptedServer<G, F, R> server =
        new ScriptedServer<>(() -> network.join("server"), interfaces, clock, type, fullName);
    servers.add(server);
    return server;
  }

  /** Starts a scripted service, as a node of its own. */
  public <Q, R> ScriptedService<Q, R> service(ServiceType<Q, R> type, String name) {
    var service =
        ScriptedService.start(
            network.join("service"),
            clock,
            type,
            interfaces.service(type.name()),
            ros.resolve(Remapping.Kind.SERVICE, name));
    peersToClose.add(service::close);
    return service;
  }

  /** Starts a reliable publisher, as a node of its own. */
  public <T> ScriptedPublisher<T> publisher(MessageType<T> type, String topic) {
    return publisher(type, topic, Qos.DEFAULT);
  }

  /** Starts a publisher with another QoS, such as {@link Qos#LATCHED}. */
  public <T> ScriptedPublisher<T> publisher(MessageType<T> type, String topic, Qos qos) {
    var publisher =
        new ScriptedPublisher<>(
            network.join("publisher"),
            clock,
            type,
            interfaces.message(type.name()),
            ros.resolve(Remapping.Kind.TOPIC, topic),
            qos);
    peersToClose.add(publisher::close);
    return publisher;
  }

  /** Starts a subscriber that receives from every publisher, as a node of its own. */
  public <T> RecordingSubscriber<T> subscriber(MessageType<T> type, String topic) {
    var subscriber =
        new RecordingSubscriber<>(
            network.join("subscriber"),
            type,
            interfaces.message(type.name()),
            ros.resolve(Remapping.Kind.TOPIC, topic),
            new Qos(false, false, Integer.MAX_VALUE));
    peersToClose.add(subscriber::close);
    return subscriber;
  }

  /** The options of the bench's trees, to add to. */
  public TreeOptions.Builder options() {
    return TreeOptions.builder().steadyClock(clock).service(RosContext.class, ros);
  }

  /**
   * Loads a tree from the XML of its root node, without {@code <root>} and {@code <BehaviorTree>}.
   */
  public Tree tree(String node) {
    return tree(node, options());
  }

  /** As {@link #tree(String)}, with other options. */
  public Tree tree(String node, TreeOptions.Builder options) {
    String xml =
        "<root BTCPP_format=\"4\"><BehaviorTree ID=\"Main\">" + node + "</BehaviorTree></root>";
    return adopt(loader().loadText(xml, options.build()));
  }

  /** Loads a file's main tree. */
  public Tree tree(Path file, TreeOptions.Builder options) {
    return adopt(loader().load(file, options.build()));
  }

  /** Builds a tree that is described in Java. */
  public Tree tree(NodeSpec root) {
    return adopt(loader().build(root, options().build()));
  }

  private TreeLoader loader() {
    return new TreeLoader(registry).strict();
  }

  private Tree adopt(Tree tree) {
    trees.add(tree);
    // Lets the nodes' clients discover the servers.
    clock.advance(Duration.ZERO);
    return tree;
  }

  /** Runs a tree to its end, and fails the test if that takes two virtual hours. */
  public Status run(Tree tree) {
    Scheduler.Timer limit =
        clock.after(
            LONGEST_RUN,
            () -> {
              throw new AssertionError("the tree is still running after two virtual hours");
            });
    try {
      return tree.run();
    } finally {
      limit.cancel();
    }
  }

  /** Ticks once each tick period until the tree ends or the time is up, and does not halt it. */
  public Status tickFor(Tree tree, Duration time) {
    long end = clock.nanos() + time.toNanos();
    Status status = tree.tick();
    while (status == Status.RUNNING && clock.nanos() < end) {
      clock.advance(tree.options().tickPeriod());
      status = tree.tick();
    }
    return status;
  }

  /** The calls of the escalation hook so far. */
  public List<Escalation> escalations() {
    return List.copyOf(escalations);
  }

  /**
   * Declares that the test means to leave this goal running, as on a server that refuses cancels.
   */
  public void expectLeftRunning(ScriptedGoal<?, ?, ?> goal) {
    excused.add(goal.id());
  }

  @Override
  public void afterEach(ExtensionContext context) {
    close();
  }

  /**
   * Waits for the goals that are stopping, and then closes the trees and contexts.
   *
   * @throws AssertionError if a goal was left running, or a scripted server got a harmful request
   */
  @Override
  public void close() {
    contexts.forEach(RosContext::awaitStops);
    clock.advance(Duration.ofSeconds(1));
    List<String> faults = new ArrayList<>();
    Set<GoalId> accountedFor = new HashSet<>(excused);
    for (ScriptedServer<?, ?, ?> server : servers) {
      faults.addAll(server.violations());
      for (ScriptedGoal<?, ?, ?> goal : server.goals()) {
        accountedFor.add(goal.id());
        if (goal.isRunning() && !excused.contains(goal.id())) {
          faults.add(goal + " was left running on " + server.name());
        }
      }
    }
    for (RosContext context : contexts) {
      for (GoalHandle<?, ?> goal : context.liveGoals()) {
        if (!accountedFor.contains(goal.id())
            && (goal.wasAccepted() || goal.stopProgress().isEmpty())) {
          faults.add(goal + " was left running");
        }
      }
    }
    trees.forEach(Tree::close);
    contexts.forEach(RosContext::close);
    servers.forEach(ScriptedServer::close);
    peersToClose.forEach(Runnable::run);
    peersToClose.clear();
    contexts.clear();
    servers.clear();
    if (!faults.isEmpty()) {
      throw new AssertionError(String.join("\n", faults));
    }
  }
}
