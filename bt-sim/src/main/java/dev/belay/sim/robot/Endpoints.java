package dev.belay.sim.robot;

import static java.util.Objects.requireNonNull;

import dev.belay.interfaces.builtin_interfaces.Time;
import dev.belay.interfaces.nav2_msgs.DockRobot;
import dev.belay.interfaces.std_msgs.Header;
import dev.belay.msg.ActionType;
import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.MessageType;
import dev.belay.msg.ServiceLayout;
import dev.belay.msg.ServiceType;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Remapping;
import dev.belay.ros2.transport.ServiceHandler;
import dev.belay.ros2.transport.TransportException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the robot's servers and publishers, and closes them together. */
final class Endpoints {
  private static final Logger LOG = LoggerFactory.getLogger(Endpoints.class);

  final World world;
  final RosContext ros;
  final Journal journal;
  private final List<GoalServer<?, ?>> servers = new ArrayList<>();
  private final Map<String, Function<Object, Errand>> senders = new HashMap<>();
  private final List<Runnable> closers = new ArrayList<>();
  private final List<DoubleConsumer> steppers = new ArrayList<>();

  Endpoints(RosContext ros, World world, Journal journal) {
    this.ros = ros;
    this.world = world;
    this.journal = journal;
  }

  /**
   * Humble has no docking, and an installation may lack other types. The robot does not offer a
   * missing type.
   */
  boolean lacks(String type) {
    boolean known = ros.interfaces().types(type.substring(0, type.indexOf('/'))).contains(type);
    if (!known) {
      LOG.debug("the layouts in use lack {}, so the robot does not offer it", type);
    }
    return !known;
  }

  /** Whether Nav2's layouts are Humble's, which have no docking. */
  boolean isHumble() {
    return lacks(DockRobot.TYPE.name());
  }

  /** Whether a message has a field in the layouts in use. */
  boolean has(MessageType<?> type, String field) {
    return ros.interfaces().message(type.name()).has(field);
  }

  Header header(String frame) {
    Instant now = ros.rosTime().instant();
    return new Header(new Time((int) now.getEpochSecond(), now.getNano()), frame);
  }

  <G, F> void action(
      ActionType<G, F, ?> type, String name, GoalServer.Manner manner, Function<G, Job<F>> jobs) {
    action(type, name, manner, goal -> Optional.empty(), jobs);
  }

  <G, F> void action(
      ActionType<G, F, ?> type,
      String name,
      GoalServer.Manner manner,
      Function<G, Optional<String>> objection,
      Function<G, Job<F>> jobs) {
    if (lacks(type.name())) {
      return;
    }
    // Results differ between distributions, so they are built against the layout in use.
    MessageType<Message> result = ActionType.dynamic(type.name()).result();
    MessageLayout layout = ros.interfaces().action(type.name()).result();
    var server =
        new GoalServer<>(world, ros.scheduler(), journal, name, manner, layout, objection, jobs);
    var served = new ActionType<>(type.name(), type.goal(), type.feedback(), result);
    var actionServer = ros.actionServer(served, name, server);
    closers.add(actionServer::close);
    servers.add(server);
    senders.put(name, goal -> server.errand(actionServer, type.goal().javaType().cast(goal)));
  }

  /** Sends a goal to one of the robot's own servers. */
  Errand send(String action, Object goal) {
    return requireNonNull(senders.get(action), action).apply(goal);
  }

  /** A service that does nothing, and reports success if its response has a field for that. */
  void service(ServiceType<?, ?> type, String name) {
    service(
        ServiceType.dynamic(type.name()),
        name,
        request -> Ending.SUCCEEDED.result(ros.interfaces().service(type.name()).response()));
  }

  <Q, R> void service(ServiceType<Q, R> type, String name, Function<Q, R> answer) {
    if (lacks(type.name())) {
      return;
    }
    ServiceLayout layout = ros.interfaces().service(type.name());
    ServiceHandler handler =
        (request, reply) -> {
          R response;
          synchronized (world) {
            journal.tell(listener -> listener.onServiceCall(name));
            response = answer.apply(type.request().fromMessage(request));
          }
          reply.accept(type.response().toMessage(response, layout.response()));
        };
    String resolved = ros.resolve(Remapping.Kind.SERVICE, name);
    closers.add(ros.transport().serve(resolved, layout, handler)::close);
  }

  /**
   * Returns a task that publishes one message. Unless the topic is latched, the task publishes only
   * if there is a subscriber.
   */
  <T> Runnable topic(MessageType<T> type, String name, Qos qos, Supplier<T> message) {
    if (lacks(type.name())) {
      return () -> {};
    }
    MessageLayout layout = ros.interfaces().message(type.name());
    Publisher publisher =
        ros.transport().publisher(ros.resolve(Remapping.Kind.TOPIC, name), layout, qos);
    closers.add(publisher::close);
    return () -> {
      try {
        if (qos.transientLocal() || !publisher.peers().isEmpty()) {
          publisher.publish(type.toMessage(message.get(), layout));
        }
      } catch (TransportException e) {
        LOG.debug("could not publish on {}: {}", name, e.getMessage());
      }
    };
  }

  /** For a server that is not a {@link GoalServer}. The stepper gets the seconds of each step. */
  void onStep(DoubleConsumer stepper) {
    steppers.add(stepper);
  }

  void onClose(Runnable closer) {
    closers.add(closer);
  }

  void step(double seconds) {
    steppers.forEach(stepper -> stepper.accept(seconds));
    for (GoalServer<?, ?> server : servers) {
      server.step(seconds);
    }
  }

  /** Call it without the world's lock, which a transport's thread may be waiting for. */
  void close() {
    synchronized (world) {
      servers.forEach(server -> server.giveUpAll("the robot is shutting down"));
    }
    closers.forEach(Runnable::run);
  }
}
