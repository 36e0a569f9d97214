package dev.belay.mission;

import dev.belay.mission.operator.Answer;
import dev.belay.mission.operator.BelayStatus;
import dev.belay.mission.operator.BelayStatus.Service;
import dev.belay.mission.status.Roster;
import dev.belay.mission.status.StatusPublisher;
import dev.belay.mission.status.Texts;
import dev.belay.msg.Message;
import dev.belay.msg.ServiceLayout;
import dev.belay.ros2.GoalScope;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalEvent;
import dev.belay.ros2.action.GoalHandle;
import dev.belay.ros2.transport.Remapping;
import dev.belay.ros2.transport.TransportException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * All that a node offers to an operator: its status, and the services that pause, resume and
 * release.
 */
final class OperatorDesk {
  private static final Logger LOG = LoggerFactory.getLogger(OperatorDesk.class);
  private static final String NO_MISSION = "no mission is running";
  private static final int MOST_DOUBTS = 32;

  final Roster roster;
  private final RosContext ros;
  private final Supplier<List<Mission>> running;
  private final StatusPublisher publisher;
  private final Map<Service, String> names = new ConcurrentHashMap<>();
  private final List<MissionQueue> queues = new CopyOnWriteArrayList<>();
  private volatile Supplier<Optional<BelayStatus.Server>> server = Optional::empty;
  private volatile boolean closed;
  private boolean open;

  OperatorDesk(RosContext ros, Supplier<List<Mission>> running) {
    this.ros = ros;
    this.running = running;
    publisher = new StatusPublisher(ros, this::status);
    roster = new Roster(ros, publisher::changed);
  }

  /**
   * Creates the endpoints at the first call. A node that never runs a mission does not need them.
   */
  synchronized void open() {
    if (open) {
      return;
    }
    open = true;
    offer(Service.PAUSE, request -> pause());
    offer(Service.RESUME, request -> CompletableFuture.completedFuture(resume()));
    offer(
        Service.RELEASE,
        request -> CompletableFuture.completedFuture(release(request.getString("load_namespace"))));
    publisher.start();
    ros.addGoalObserver(
        (goal, event) -> {
          if (event instanceof GoalEvent.Outcome || event instanceof GoalEvent.Released) {
            changed();
            queues.forEach(MissionQueue::reviewSoon);
          }
        });
  }

  /**
   * Adds a queue that a pause stops. Returns whether it is the first one, which the status
   * describes.
   */
  synchronized boolean add(MissionQueue queue, Supplier<BelayStatus.Server> description) {
    queues.add(queue);
    if (queues.size() == 1) {
      server = () -> Optional.of(description.get());
    }
    return queues.size() == 1;
  }

  void offer(Service service, Function<Message, CompletableFuture<Answer>> work) {
    serve(
        service,
        (request, reply) -> {
          var unused =
              work.apply(request)
                  .thenAccept(
                      answer ->
                          reply.accept(
                              Map.of(
                                  "success",
                                  answer.success(),
                                  "message",
                                  Texts.withoutNul(answer.message()))));
        });
  }

  /** Offers a service until the context closes. The handler replies with the response's fields. */
  void serve(Service service, BiConsumer<Message, Consumer<Map<String, ?>>> handler) {
    String name = ros.resolve(Remapping.Kind.SERVICE, service.usualName());
    ServiceLayout layout = service.layout();
    try {
      ros.own(
          ros.transport()
              .serve(
                  name,
                  layout,
                  (request, reply) ->
                      handler.accept(
                          request, fields -> reply.accept(layout.response().convert(fields)))));
      names.put(service, name);
    } catch (TransportException e) {
      LOG.warn("continuing without {}: {}", name, e.getMessage());
    }
  }

  void changed() {
    publisher.changed();
  }

  BelayStatus status() {
    return new BelayStatus(
        ros.transport().node().toString(),
        names,
        roster.missions(),
        doubts().stream()
            .limit(MOST_DOUBTS)
            .map(
                goal ->
                    new BelayStatus.Doubt(
                        goal.id().toString(),
                        Texts.cut(goal.describeDoubt(), Texts.SENTENCE),
                        goal.options().movesRobot()))
            .toList(),
        server.get(),
        closed);
  }

  private List<GoalHandle<?, ?>> doubts() {
    return ros.liveGoals().stream()
        .filter(GoalHandle::isInDoubt)
        .sorted(Comparator.comparing(goal -> !goal.options().movesRobot()))
        .toList();
  }

  /**
   * Keeps waiting missions from starting until a resume. Returns whether any server has a queue.
   */
  boolean holdQueues() {
    boolean holds = false;
    for (MissionQueue queue : queues) {
      holds |= queue.pause();
    }
    return holds;
  }

  /**
   * Requests the pause at once, so that a resume cannot overtake it. Another thread waits for it.
   */
  private CompletableFuture<Answer> pause() {
    // First, so that no mission starts between here and the list.
    boolean holds = holdQueues();
    List<Mission> missions = running.get();
    if (missions.isEmpty() && !holds) {
      return CompletableFuture.completedFuture(new Answer(false, NO_MISSION));
    }
    CompletableFuture<Optional<String>> trouble =
        CompletableFuture.completedFuture(Optional.empty());
    for (Mission mission : missions) {
      trouble =
          trouble.thenCombine(mission.askForPause(), (first, second) -> first.or(() -> second));
    }
    String rest = holds ? "; no mission starts before a resume" : "";
    return trouble
        .thenApply(why -> why.or(this::earlierDoubt))
        .thenApply(
            why ->
                new Answer(why.isEmpty(), why.orElse("paused, and every goal has stopped") + rest));
  }

  private Optional<String> earlierDoubt() {
    return GoalScope.describeDoubt(doubts()).map(doubt -> "it is paused, but " + doubt);
  }

  private Answer resume() {
    // The queues go first, since a mission that is preempted meanwhile must not start moving again.
    boolean lifted = queues.stream().filter(MissionQueue::resume).count() > 0;
    List<Mission> missions = running.get();
    long resumed = missions.stream().filter(Mission::resume).count();
    if (resumed == 0 && !lifted) {
      return new Answer(false, missions.isEmpty() ? NO_MISSION : "no mission is paused");
    }
    return new Answer(
        true,
        "resumed"
            + queues.stream()
                .flatMap(queue -> queue.hold().stream())
                .findFirst()
                .map(why -> "; but no mission starts, since " + why)
                .orElse(""));
  }

  private Answer release(String given) {
    String id = given.strip().replace("-", "").toLowerCase(Locale.ROOT);
    List<GoalHandle<?, ?>> doubts = doubts();
    List<GoalHandle<?, ?>> named =
        doubts.stream().filter(goal -> goal.id().toString().startsWith(id)).toList();
    String refusal;
    if (!id.matches("[0-9a-f]{8,32}")) {
      refusal =
          Texts.quote(given) + " is not a goal's id: give its first 8 to 32 hexadecimal digits";
    } else if (named.size() > 1) {
      refusal = "several goals begin with " + id + ": give more digits";
    } else if (named.isEmpty() || !named.get(0).release()) {
      refusal = "no goal " + id + " is in doubt";
    } else {
      LOG.warn(
          "an operator has released {}, which declares that the robot is at rest", named.get(0));
      return new Answer(true, "released " + named.get(0));
    }
    return new Answer(
        false,
        refusal
            + doubts.stream()
                .limit(MOST_DOUBTS)
                .map(goal -> "\n" + goal.describeDoubt())
                .collect(Collectors.joining()));
  }

  /** Publishes the node's last status, when its missions have ended. */
  void close() {
    closed = true;
    publisher.close();
  }
}
