package dev.belay.ros2.node;

import dev.belay.core.HaltCause;
import dev.belay.core.NodeConfigException;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeObserver;
import dev.belay.core.TreeOptions;
import dev.belay.core.time.SteadyClock;
import dev.belay.msg.Interfaces;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceLayout;
import dev.belay.msg.definition.InterfaceException;
import dev.belay.ros2.transport.Endpoint;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Remapping;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What ROS 2's tools expect of any node: its log on {@code /rosout}, its parameter services, and
 * time from {@code /clock} under {@code use_sim_time}. It works on any transport. Thread-safe.
 */
public final class RosNode implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(RosNode.class);

  private static final Qos ROSOUT_QOS = new Qos(true, true, 1000);
  private static final Qos EVENTS_QOS = new Qos(true, false, 1000);
  private static final Duration CLOCK_REMINDER = Duration.ofSeconds(5);

  private final Transport transport;
  private final Interfaces interfaces;
  private final Remapping remapping;
  private final RosArguments arguments;
  private final DeclaredParameters declared;
  private final ParameterServices parameters;
  private final Set<String> tolerated = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean warned = new AtomicBoolean();
  private final @Nullable SimulatedClock simulatedClock;
  private final List<Endpoint> endpoints = new CopyOnWriteArrayList<>();
  private final List<Consumer<NodeParameters>> followers = new ArrayList<>();
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
  private volatile Consumer<Map<String, ?>> rosout = fields -> {};
  private volatile Consumer<Map<String, ?>> events = fields -> {};

  private RosNode(
      Transport transport, Interfaces interfaces, RosArguments arguments, NodeParameters initial) {
    this.transport = transport;
    this.interfaces = interfaces;
    this.arguments = arguments;
    this.remapping = arguments.remapping(transport.node());
    this.declared = new DeclaredParameters(arguments.givenTo(transport.node()));
    this.parameters = new ParameterServices(initial, declared, this::parametersSet);
    this.simulatedClock = initial.useSimTime() ? new SimulatedClock() : null;
  }

  /**
   * Makes the node's endpoints. Closing the node leaves the transport open.
   *
   * @param parameters usually from {@link RosArguments#parameters}
   * @throws TransportException if {@code use_sim_time} is set and {@code /clock} cannot be read
   */
  public static RosNode start(
      Transport transport,
      Interfaces interfaces,
      RosArguments arguments,
      NodeParameters parameters) {
    RosNode node = new RosNode(transport, interfaces, arguments, parameters);
    node.followClock();
    if (arguments.logsToRosout()) {
      node.optionally("/rosout", () -> node.rosout = node.advertise("/rosout", "Log", ROSOUT_QOS));
    }
    node.optionally("the parameter services", node::serveParameters);
    return node;
  }

  /** A mission can run without the endpoints that only ROS 2's tools use. */
  private void optionally(String what, Runnable offer) {
    try {
      offer.run();
    } catch (TransportException | InterfaceException e) {
      LOG.warn("going on without {}: {}", what, e.getMessage());
    }
  }

  private void followClock() {
    SimulatedClock clock = simulatedClock;
    if (clock != null) {
      MessageLayout layout = interfaces.message("rosgraph_msgs/msg/Clock");
      endpoints.add(
          transport.subscribe(
              topic("/clock"), layout, SimulatedClock.QOS, (peer, time) -> clock.receive(time)));
    }
  }

  /** Returns what publishes the given fields, with a stamp added. */
  private Consumer<Map<String, ?>> advertise(String topic, String type, Qos qos) {
    MessageLayout layout = interfaces.message("rcl_interfaces/msg/" + type);
    Publisher publisher = transport.publisher(topic(topic), layout, qos);
    endpoints.add(publisher);
    return fields -> {
      // rcl stamps its log with the system's time, even under use_sim_time.
      Instant now = (type.equals("Log") ? InstantSource.system() : rosTime()).instant();
      Map<String, ?> stamp = Map.of("sec", (int) now.getEpochSecond(), "nanosec", now.getNano());
      try {
        publisher.publish(layout.convert(fields).with("stamp", stamp));
      } catch (TransportException closedMeanwhile) {
        // Logging this would come straight back here.
      }
    };
  }

  private void serveParameters() {
    events = advertise("/parameter_events", "ParameterEvent", EVENTS_QOS);
    for (ParameterServices.Service service : parameters.services()) {
      ServiceLayout layout = interfaces.service("rcl_interfaces/srv/" + service.type());
      endpoints.add(
          transport.serve(
              remapping.apply(Remapping.Kind.SERVICE, transport.node() + "/" + service.name()),
              layout,
              (request, reply) ->
                  reply.accept(layout.response().convert(service.answer().apply(request)))));
    }
  }

  private void parametersSet(List<Message> set) {
    synchronized (followers) {
      followers.forEach(follower -> follower.accept(parameters()));
    }
    events.accept(Map.of("node", transport.node().toString(), "changed_parameters", set));
  }

  /**
   * Warns, once, of given parameters that no tree has declared so far. The first {@link #run} calls
   * it.
   */
  public void warnOfUnknownParameters() {
    if (!warned.getAndSet(true)) {
      Set<String> known = new HashSet<>(tolerated);
      known.addAll(declared.names());
      arguments.warnOfUndeclared(transport.node(), known);
    }
  }

  /** The parameters as they are now. */
  public NodeParameters parameters() {
    return parameters.values();
  }

  /**
   * Declares a parameter of the application's, and returns its value as it is now.
   *
   * @param defaultValue a Boolean, Long, Double or String, or a List of Strings, which gives its
   *     type
   * @throws RosArgumentException if the given value does not fit, or it was declared otherwise
   */
  @SuppressWarnings("unchecked") // The value has been fitted to the default's type.
  public <T> T declare(String name, T defaultValue, String description) {
    try {
      declared.declare(
          new DeclaredParameters.Declared(
              name, DeclaredType.holding(defaultValue), defaultValue, description));
    } catch (NodeConfigException e) {
      throw new RosArgumentException(String.valueOf(e.getMessage()), e);
    }
    return (T) declared.find(name).orElseThrow().value();
  }

  /** Keeps {@link #warnOfUnknownParameters} from naming these, which have no meaning here. */
  public void tolerate(Collection<String> names) {
    tolerated.addAll(names);
  }

  /** Tells a listener the parameters now, and after each change. It must be brief. */
  public void followParameters(Consumer<NodeParameters> listener) {
    synchronized (followers) {
      followers.add(listener);
      listener.accept(parameters());
    }
  }

  /**
   * The time for messages' stamps: that of {@code /clock} under {@code use_sim_time}, or the
   * system's.
   */
  public InstantSource rosTime() {
    return simulatedClock == null ? InstantSource.system() : simulatedClock;
  }

  /**
   * Gives a tree's options this node's tick period, halt budget and {@link NavigationParameters},
   * and its simulated clock if any. The tree's {@link RosParameter} nodes then declare parameters
   * of this node.
   */
  public TreeOptions.Builder configure(TreeOptions.Builder options) {
    NodeParameters now = parameters();
    if (simulatedClock != null) {
      options.clock(simulatedClock);
    }
    return options
        .tickPeriod(now.tickPeriod())
        .haltBudget(now.haltBudget())
        .service(NavigationParameters.class, now.navigation())
        .service(DeclaredParameters.class, declared);
  }

  /**
   * Runs a tree that was made with {@link #configure}'s options, as {@link Tree#run} does, and
   * passes changes of the parameters on to it. Under {@code use_sim_time}, the first tick waits for
   * {@code /clock}; a halt, an interrupt or closing this node ends that wait, with IDLE.
   */
  public Status run(Tree tree) {
    warnOfUnknownParameters();
    Consumer<NodeParameters> follower =
        now -> {
          tree.setTickPeriod(now.tickPeriod());
          tree.setHaltBudget(now.haltBudget());
        };
    followParameters(follower);
    try {
      return simulatedClock == null || awaitClock(simulatedClock, tree) ? tree.run() : Status.IDLE;
    } finally {
      synchronized (followers) {
        followers.remove(follower);
      }
    }
  }

  private boolean awaitClock(SimulatedClock clock, Tree tree) {
    if (clock.started.isDone()) {
      return true;
    }
    CompletableFuture<Boolean> halted = new CompletableFuture<>();
    TreeObserver observer =
        new TreeObserver() {
          @Override
          public void onTreeHalted(HaltCause cause) {
            halted.complete(true);
          }
        };
    tree.addObserver(observer);
    try {
      CompletableFuture<?> over = CompletableFuture.anyOf(clock.started, halted, closed);
      SteadyClock steady = tree.options().steadyClock();
      // Twice as long each time, so that a simulator that starts slowly does not fill the log.
      for (long wait = CLOCK_REMINDER.toNanos(); !tree.isClosed(); wait *= 2) {
        if (steady.await(over, steady.nanos() + wait) || Thread.currentThread().isInterrupted()) {
          break;
        }
        LOG.warn("use_sim_time is set, and nothing has come on {} yet", topic("/clock"));
      }
      return clock.started.isDone() && !halted.isDone() && !closed.isDone();
    } finally {
      tree.removeObserver(observer);
    }
  }

  /**
   * Publishes a line on {@code /rosout}, for a logging backend to call with each line that passes
   * its filter. Never throws or logs; does nothing after {@code --disable-rosout-logs} or once
   * closed.
   *
   * @param source the Java logger, which goes in the message's {@code file}
   */
  public void log(LogLevel level, String source, String text) {
    rosout.accept(
        Map.of(
            "level",
            level.code(),
            "name",
            RosArguments.loggerOf(transport.node()),
            "msg",
            text.replace('\0', '\uFFFD'),
            "file",
            source));
  }

  private String topic(String name) {
    return remapping.apply(Remapping.Kind.TOPIC, name);
  }

  /** Withdraws the node's endpoints. */
  @Override
  public void close() {
    closed.complete(true);
    endpoints.forEach(Endpoint::close);
  }
}
