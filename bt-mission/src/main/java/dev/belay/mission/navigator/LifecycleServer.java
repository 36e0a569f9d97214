package dev.belay.mission.navigator;

import dev.belay.msg.Message;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.internal.Daemons;
import dev.belay.ros2.transport.Publisher;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Remapping;
import dev.belay.ros2.transport.TransportException;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The services and events of a lifecycle node, as rclcpp_lifecycle has them. Thread-safe. */
final class LifecycleServer {
  private static final Logger LOG = LoggerFactory.getLogger(LifecycleServer.class);

  /** The numbers are those of lifecycle_msgs. */
  enum Phase {
    UNKNOWN(0),
    UNCONFIGURED(1),
    INACTIVE(2),
    ACTIVE(3),
    FINALIZED(4),
    CONFIGURING(10),
    CLEANINGUP(11),
    SHUTTINGDOWN(12),
    ACTIVATING(13),
    DEACTIVATING(14),
    ERRORPROCESSING(15);

    private final int id;

    Phase(int id) {
      this.id = id;
    }

    private Map<String, ?> fields() {
      return Map.of("id", id, "label", name().toLowerCase(Locale.ROOT));
    }
  }

  /** What a client can ask for. */
  enum Change {
    CONFIGURE(1, Phase.UNCONFIGURED, Phase.CONFIGURING, 10, Phase.INACTIVE),
    CLEANUP(2, Phase.INACTIVE, Phase.CLEANINGUP, 20, Phase.UNCONFIGURED),
    ACTIVATE(3, Phase.INACTIVE, Phase.ACTIVATING, 30, Phase.ACTIVE),
    DEACTIVATE(4, Phase.ACTIVE, Phase.DEACTIVATING, 40, Phase.INACTIVE),
    UNCONFIGURED_SHUTDOWN(5, Phase.UNCONFIGURED, Phase.SHUTTINGDOWN, 50, Phase.FINALIZED),
    INACTIVE_SHUTDOWN(6, Phase.INACTIVE, Phase.SHUTTINGDOWN, 50, Phase.FINALIZED),
    ACTIVE_SHUTDOWN(7, Phase.ACTIVE, Phase.SHUTTINGDOWN, 50, Phase.FINALIZED);

    private final int id;
    private final Phase from;
    private final Phase during;
    private final int successId;
    private final Phase to;

    Change(int id, Phase from, Phase during, int successId, Phase to) {
      this.id = id;
      this.from = from;
      this.during = during;
      this.successId = successId;
      this.to = to;
    }

    private String label() {
      return to == Phase.FINALIZED ? "shutdown" : name().toLowerCase(Locale.ROOT);
    }

    private Map<String, ?> beginning() {
      return step(id, label(), from, during);
    }

    private Map<String, ?> ending(boolean success) {
      return success
          ? step(successId, "transition_success", during, to)
          : step(successId + 1, "transition_failure", during, afterFailure());
    }

    private Phase afterFailure() {
      return to == Phase.FINALIZED ? to : from;
    }

    private static Map<String, ?> step(int id, String label, Phase start, Phase goal) {
      return Map.of(
          "transition",
          Map.of("id", id, "label", label),
          "start_state",
          start.fields(),
          "goal_state",
          goal.fields());
    }
  }

  private final RosContext ros;
  private final Consumer<Change> work;
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Daemons.named("lifecycle"));
  private final MessageLayout eventLayout;
  private final Publisher events;
  private volatile Phase phase = Phase.UNCONFIGURED;

  /**
   * Serves until the context closes.
   *
   * @param work does a change, one at a time, and may block; if it throws, the change has failed
   */
  LifecycleServer(RosContext ros, Consumer<Change> work) {
    this.ros = ros;
    this.work = work;
    ros.<AutoCloseable>own(thread::shutdown);
    eventLayout = ros.interfaces().message("lifecycle_msgs/msg/TransitionEvent");
    events =
        ros.own(
            ros.transport()
                .publisher(
                    ros.resolve(Remapping.Kind.TOPIC, "~/transition_event"),
                    eventLayout,
                    Qos.DEFAULT));
    answer("get_state", "GetState", "current_state", () -> phase.fields());
    answer(
        "get_available_states",
        "GetAvailableStates",
        "available_states",
        () -> Stream.of(Phase.values()).map(Phase::fields).toList());
    answer(
        "get_available_transitions",
        "GetAvailableTransitions",
        "available_transitions",
        () -> possible().map(Change::beginning).toList());
    answer(
        "get_transition_graph",
        "GetAvailableTransitions",
        "available_transitions",
        () ->
            Stream.of(Change.values())
                .flatMap(
                    change ->
                        Stream.of(change.beginning(), change.ending(true), change.ending(false)))
                .distinct()
                .toList());
    serve(
        "change_state",
        "ChangeState",
        request ->
            begin(request.getMessage("transition"))
                .thenApply(success -> Map.of("success", success)));
  }

  private void answer(String name, String type, String field, Supplier<Object> value) {
    serve(name, type, request -> CompletableFuture.completedFuture(Map.of(field, value.get())));
  }

  private void serve(
      String name, String type, Function<Message, CompletableFuture<Map<String, ?>>> answer) {
    ServiceLayout layout = ros.interfaces().service("lifecycle_msgs/srv/" + type);
    ros.own(
        ros.transport()
            .serve(
                ros.resolve(Remapping.Kind.SERVICE, "~/" + name),
                layout,
                (request, reply) -> {
                  var unused =
                      answer
                          .apply(request)
                          .thenAccept(fields -> reply.accept(layout.response().convert(fields)));
                }));
  }

  private Stream<Change> possible() {
    Phase now = phase;
    return Stream.of(Change.values()).filter(change -> change.from == now);
  }

  /** As in rclcpp, a label overrides an id. */
  private synchronized CompletableFuture<Boolean> begin(Message wanted) {
    String label = wanted.getString("label");
    return possible()
        .filter(
            change ->
                label.isEmpty() ? change.id == wanted.getInt("id") : change.label().equals(label))
        .findFirst()
        .map(this::begin)
        .orElseGet(() -> CompletableFuture.completedFuture(false));
  }

  /** Completes with whether the change was possible, and has succeeded. */
  synchronized CompletableFuture<Boolean> begin(Change change) {
    if (change.from != phase) {
      return CompletableFuture.completedFuture(false);
    }
    enter(change.during, change.beginning());
    return CompletableFuture.supplyAsync(() -> carryOut(change), thread);
  }

  private boolean carryOut(Change change) {
    boolean success = false;
    try {
      work.accept(change);
      success = true;
    } catch (RuntimeException e) {
      LOG.error("cannot {}: {}", change.label(), e.getMessage());
      LOG.debug("the change failed", e);
    } finally {
      enter(success ? change.to : change.afterFailure(), change.ending(success));
    }
    return success;
  }

  private synchronized void enter(Phase next, Map<String, ?> event) {
    phase = next;
    try {
      events.publish(eventLayout.convert(event));
    } catch (TransportException e) {
      LOG.debug("the change to {} was not published: {}", next, e.getMessage());
    }
  }
}
