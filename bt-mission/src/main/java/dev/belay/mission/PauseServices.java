package dev.belay.mission;

import dev.belay.msg.ServiceLayout;
import dev.belay.msg.definition.InterfaceException;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.transport.Remapping;
import dev.belay.ros2.transport.TransportException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A node's {@code ~/pause} and {@code ~/resume}, which are for all of its missions that are
 * running.
 */
final class PauseServices {
  private static final Logger LOG = LoggerFactory.getLogger(PauseServices.class);
  private static final String NO_MISSION = "no mission is running";

  private record Answer(boolean success, String message) {}

  private final RosContext ros;
  private final Supplier<List<Mission>> running;

  private PauseServices(RosContext ros, Supplier<List<Mission>> running) {
    this.ros = ros;
    this.running = running;
  }

  /** Offers them until the context closes. */
  static void offer(RosContext ros, Supplier<List<Mission>> running) {
    var services = new PauseServices(ros, running);
    try {
      services.serve("~/pause", services::pause);
      services.serve("~/resume", services::resume);
    } catch (TransportException | InterfaceException e) {
      LOG.warn("going on without ~/pause and ~/resume: {}", e.getMessage());
    }
  }

  private void serve(String name, Supplier<CompletableFuture<Answer>> action) {
    ServiceLayout layout = ros.interfaces().service("std_srvs/srv/Trigger");
    ros.own(
        ros.transport()
            .serve(
                ros.resolve(Remapping.Kind.SERVICE, name),
                layout,
                (request, reply) -> {
                  var unused =
                      action
                          .get()
                          .thenAccept(
                              answer ->
                                  reply.accept(
                                      layout
                                          .response()
                                          .convert(
                                              Map.of(
                                                  "success",
                                                  answer.success(),
                                                  "message",
                                                  answer.message()))));
                }));
  }

  /**
   * Asks at once, so that a resume cannot overtake it. The wait is not for the transport's thread.
   */
  private CompletableFuture<Answer> pause() {
    List<Mission> missions = running.get();
    if (missions.isEmpty()) {
      return CompletableFuture.completedFuture(new Answer(false, NO_MISSION));
    }
    CompletableFuture<Optional<String>> trouble =
        CompletableFuture.completedFuture(Optional.empty());
    for (Mission mission : missions) {
      trouble =
          trouble.thenCombine(mission.askForPause(), (first, second) -> first.or(() -> second));
    }
    return trouble.thenApply(
        why -> new Answer(why.isEmpty(), why.orElse("paused, and every goal has stopped")));
  }

  private CompletableFuture<Answer> resume() {
    List<Mission> missions = running.get();
    long resumed = missions.stream().filter(Mission::resume).count();
    return CompletableFuture.completedFuture(
        new Answer(
            resumed > 0,
            resumed > 0 ? "resumed" : missions.isEmpty() ? NO_MISSION : "no mission is paused"));
  }
}
