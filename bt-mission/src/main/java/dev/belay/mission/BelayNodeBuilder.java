package dev.belay.mission;

import dev.belay.core.NodePlugin;
import dev.belay.core.NodeRegistry;
import dev.belay.core.time.SteadyClock;
import dev.belay.monitor.Monitor;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.action.HaltOutcome;
import dev.belay.ros2.action.LeftoverStore;
import dev.belay.ros2.action.SendOptions;
import dev.belay.ros2.graph.Survey;
import dev.belay.ros2.guardian.Guardian;
import dev.belay.ros2.node.NodeParameters;
import dev.belay.ros2.node.RosArguments;
import dev.belay.ros2.node.RosNode;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TransportProvider;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Collects the settings of a {@link BelayNode}. With none, it joins the graph as any ROS 2 node
 * would.
 */
public final class BelayNodeBuilder {
  /** The transport that needs no ROS installation, and the usual one. */
  public static final String EMBEDDED_TRANSPORT = "fastdds";

  private static final Logger LOG = LoggerFactory.getLogger(BelayNode.class);

  private Function<RosArguments, NodeName> name;
  private RosArguments arguments = RosArguments.parse(List.of());
  private Map<String, String> environment = System.getenv();
  private @Nullable Interfaces interfaces;
  private ClassLoader classLoader = BelayNode.class.getClassLoader();
  private @Nullable String providerName;
  private @Nullable Transport transport;
  private Reach reach = new Reach.Graph();
  private @Nullable NodeParameters parameters;
  private Duration surveyTime = SendOptions.DEFAULT_TIMEOUT;
  private boolean guarded = true;
  private boolean guardRequired;
  private @Nullable LeftoverStore leftovers;
  private final List<NodePlugin> plugins = new ArrayList<>();
  private Monitor.@Nullable Builder monitor;
  private BiConsumer<GoalHandle<?, ?>, HaltOutcome> escalation = (goal, outcome) -> {};
  private Consumer<String> unfinished = what -> {};
  private boolean closeAtExit = true;

  BelayNodeBuilder(String defaultName) {
    name = given -> given.node(defaultName);
  }

  /**
   * Takes the name, remappings and parameters from a command line's {@code --ros-args}.
   *
   * @throws dev.belay.ros2.node.RosArgumentException if they are faulty
   */
  public BelayNodeBuilder arguments(String... commandLine) {
    return arguments(RosArguments.parse(List.of(commandLine)));
  }

  /** The same, for arguments that are parsed already. */
  public BelayNodeBuilder arguments(RosArguments parsed) {
    arguments = parsed;
    return this;
  }

  /** Sets the name and namespace, whatever the arguments say. */
  public BelayNodeBuilder name(NodeName exact) {
    name = given -> exact;
    return this;
  }

  /** Sets the parameters, in place of those that the arguments give. */
  public BelayNodeBuilder parameters(NodeParameters exact) {
    parameters = exact;
    return this;
  }

  /** Where {@code ROS_DOMAIN_ID} and the like are read; this process's environment by default. */
  public BelayNodeBuilder environment(Map<String, String> variables) {
    environment = variables;
    return this;
  }

  /**
   * The message layouts. By default they come from the sourced installation. Without one, Belay
   * uses the bundled layouts that match the type hashes on the graph. It never guesses.
   */
  public BelayNodeBuilder interfaces(Interfaces layouts) {
    interfaces = layouts;
    return this;
  }

  /** How long to look for type hashes on an empty graph; 5 s by default. */
  public BelayNodeBuilder surveyTime(Duration patience) {
    surveyTime = patience;
    return this;
  }

  /** Where further message definitions are looked for, such as a plugin's. */
  public BelayNodeBuilder classLoader(ClassLoader definitions) {
    classLoader = definitions;
    return this;
  }

  /** The name of the provider. By default {@link TransportProvider#nameFor} chooses it. */
  public BelayNodeBuilder transport(String providerName) {
    this.providerName = providerName;
    return this;
  }

  /**
   * Uses a transport that is already open. The node takes its name, and closes it at the end. The
   * guardian joins the graph by its {@link Transport#origin}.
   */
  public BelayNodeBuilder transport(Transport open) {
    transport = open;
    return name(open.node());
  }

  /** Whom to talk to; the whole graph by default. */
  public BelayNodeBuilder reach(Reach whom) {
    reach = whom;
    return this;
  }

  /** See {@link RosContext.Builder#requireGuard}. */
  public BelayNodeBuilder requireGuard() {
    guardRequired = true;
    return this;
  }

  /** See {@link RosContext.Builder#leftovers}. */
  public BelayNodeBuilder leftovers(LeftoverStore store) {
    leftovers = store;
    return this;
  }

  /** Starts no {@link Guardian}, so goals keep running if this process is killed or frozen. */
  public BelayNodeBuilder withoutGuardian() {
    guarded = false;
    return this;
  }

  /** Adds the application's nodes. They replace standard ones of the same ID. */
  public BelayNodeBuilder nodes(NodePlugin plugin) {
    plugins.add(plugin);
    return this;
  }

  /** Starts a monitor with these outputs, which watches every mission. */
  public BelayNodeBuilder monitor(Monitor.Builder outputs) {
    monitor = outputs;
    return this;
  }

  /** See {@link RosContext.Builder#onEscalation}. */
  public BelayNodeBuilder onEscalation(BiConsumer<GoalHandle<?, ?>, HaltOutcome> hook) {
    escalation = hook;
    return this;
  }

  /** See {@link RosContext.Builder#onUnfinished}. */
  public BelayNodeBuilder onUnfinished(Consumer<String> hook) {
    unfinished = hook;
    return this;
  }

  /** See {@link RosContext.Builder#closeAtExit}. */
  public BelayNodeBuilder closeAtExit(boolean close) {
    closeAtExit = close;
    return this;
  }

  /**
   * Joins the graph. If it throws, nothing is left open.
   *
   * @throws dev.belay.msg.definition.InterfaceException if the layouts are neither named nor proved
   * @throws dev.belay.ros2.transport.TransportException if the transport cannot be opened
   * @throws UncheckedIOException if an output of the monitor cannot be started
   */
  public BelayNode start() {
    return start(NodeParameters.DEFAULTS, leftovers, environment);
  }

  /**
   * As {@link #start}, for a node that drives many robots. Each robot has these settings.
   *
   * @throws IllegalStateException if a monitor or a store of leftovers is set, since each is for
   *     one robot
   */
  public Fleet startFleet() {
    if (monitor != null || leftovers != null) {
      throw new IllegalStateException(
          "a monitor or a store of leftovers is for one robot: give each robot of a fleet its own");
    }
    NodeParameters usual = NodeParameters.DEFAULTS;
    var defaults =
        new NodeParameters(
            Fleet.DEFAULT_TICK_PERIOD, usual.haltBudget(), usual.stopTimeout(), usual.useSimTime());
    Map<String, String> variables = new HashMap<>(environment);
    // Each robot's feedback comes 100 times a second, and its tree is ticked far less often.
    variables.putIfAbsent("BELAY_DDS_GATHER_MILLIS", "5");
    // A robot in the fleet's own namespace has the same name, and must be the one to find its
    // leftovers.
    return Fleet.on(start(defaults, LeftoverStore.NONE, variables), settings());
  }

  private BelayNode start(
      NodeParameters defaults, @Nullable LeftoverStore store, Map<String, String> variables) {
    Transport open = transport;
    RosContext ros = null;
    Guardian guardian = null;
    try {
      NodeName node = name.apply(arguments);
      String provider = provider();
      NodeParameters values =
          parameters != null ? parameters : arguments.parameters(node, defaults);
      Interfaces layouts =
          (interfaces != null ? interfaces : findLayouts(node, provider))
              .withClassLoader(classLoader);
      TransportOptions options = options(node, layouts, variables);
      // First, since no goal is sent before the guardian's JVM has started.
      guardian = guarded && open == null ? Guardian.start(provider, options) : null;
      NodeRegistry registry = StandardNodes.registry(layouts);
      plugins.forEach(registry::install);
      open = open != null ? open : TransportProvider.named(provider).open(options);
      RosNode services = RosNode.start(open, layouts, arguments, values);
      ros = openContext(settings().builder(open, layouts, services), services, guardian, store);
      var started =
          new BelayNode(
              ros, ros.own(services), StandardNodes.loader(registry, layouts), startMonitor(ros));
      ros.<AutoCloseable>own(started::endMissions);
      return started;
    } catch (RuntimeException | Error e) {
      if (ros != null) {
        ros.close();
      } else if (open != null) {
        open.close();
      }
      if (guardian != null) {
        guardian.close();
      }
      throw e;
    }
  }

  private String provider() {
    if (providerName != null) {
      return providerName;
    }
    return transport == null ? TransportProvider.nameFor(reach, environment) : EMBEDDED_TRANSPORT;
  }

  private TransportOptions options(
      NodeName node, Interfaces layouts, Map<String, String> variables) {
    return new TransportOptions(node, reach, layouts, arguments.environment(variables));
  }

  private Interfaces findLayouts(NodeName node, String provider) {
    Distro proven = null;
    if (Stream.of("ROS_DISTRO", "AMENT_PREFIX_PATH")
        .allMatch(variable -> environment.getOrDefault(variable, "").isBlank())) {
      LOG.info(
          "no distribution is named, so Belay looks at the graph for up to {} s",
          surveyTime.toSeconds());
      // A hidden node, which has no endpoint but its own announcement.
      var hidden =
          options(
              new NodeName(node.namespace(), "_belay_survey"),
              Interfaces.bundled(Distro.JAZZY),
              environment);
      try (Transport looker = TransportProvider.named(provider).open(hidden)) {
        proven =
            Survey.of(looker.graph(), SteadyClock.system(), surveyTime).provenDistro().orElse(null);
      }
      LOG.info(
          "the type hashes on the graph prove {}",
          proven == null ? "no distribution" : proven.id());
    }
    return Interfaces.resolve(List.of(), proven, environment);
  }

  private ContextSettings settings() {
    return new ContextSettings(
        arguments, guarded, guardRequired, escalation, unfinished, closeAtExit);
  }

  private static RosContext openContext(
      RosContext.Builder context,
      RosNode services,
      @Nullable Guardian guardian,
      @Nullable LeftoverStore store) {
    Optional.ofNullable(guardian).ifPresent(context::guard);
    Optional.ofNullable(store).ifPresent(context::leftovers);
    RosContext ros = context.build();
    services.followParameters(
        now -> {
          ros.setStopTimeout(now.stopTimeout());
          ros.setLease(now.lease());
        });
    return ros;
  }

  private @Nullable Monitor startMonitor(RosContext ros) {
    try {
      return monitor == null ? null : monitor.ros(ros).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }
}
