package dev.belay.nav2.actions;

import static java.util.Objects.requireNonNull;

import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeConfigException;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.PortException;
import dev.belay.core.StatefulAction;
import dev.belay.core.Status;
import dev.belay.msg.ActionType;
import dev.belay.ros2.ActionName;
import dev.belay.ros2.ErrorPorts;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.ActionClient;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.Readiness;
import dev.belay.ros2.nodes.RosPorts;
import dev.belay.ros2.transport.Remapping;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Cancels every client's goals on one server, and succeeds once the server's status shows that they
 * have ended. A goal that is sent sooner is aborted by Nav2's servers.
 */
public final class CancelAction extends StatefulAction {

  private static final Input<Duration> STOP_TIMEOUT =
      Port.input(
          "stop_timeout",
          Duration.class,
          "How many milliseconds the goals may take to end. The default is the setting of"
              + " the run");

  /** Nav2's margin, which avoids cancelling a goal that is sent at about the same time. */
  private static final Duration MARGIN = Duration.ofMillis(10);

  /** To register. */
  public static final List<NodeType> TYPES =
      List.of(
          type("CancelControl", "FollowPath", "follow_path"),
          type("CancelSpin", "Spin", "spin"),
          type("CancelBackUp", "BackUp", "backup"),
          type("CancelDriveOnHeading", "DriveOnHeading", "drive_on_heading"),
          type("CancelWait", "Wait", "wait"),
          type("CancelAssistedTeleop", "AssistedTeleop", "assisted_teleop"),
          type("CancelFollowObject", "FollowObject", "follow_object"),
          type("CancelComputeAndTrackRoute", "ComputeAndTrackRoute", "compute_and_track_route"));

  private final RosContext ros;
  private final ActionType<?, ?, ?> type;
  private final String defaultName;
  private final ErrorPorts errors;
  private @Nullable WatchedServer target;
  private @Nullable CompletableFuture<Optional<List<GoalId>>> reply;
  private @Nullable List<GoalId> stopping;
  private Instant acceptedBy = Instant.EPOCH;
  private long phaseStart;
  private boolean seenServer;

  private CancelAction(NodeConfig config, ActionType<?, ?, ?> type, String defaultName) {
    super(config);
    this.ros = config.service(RosContext.class);
    this.type = type;
    this.defaultName = defaultName;
    this.errors = new ErrorPorts(config);
    try {
      ros.interfaces().action(type.name());
      String name = ActionName.atLoad(config, type.name(), defaultName).orElse(null);

      if (name != null) {
        ros.resolve(Remapping.Kind.ACTION, name);
        target = config.isCheckOnly() ? null : new WatchedServer(ros, ros.actionClient(type, name));
      }
    } catch (IllegalArgumentException | TransportException e) {
      throw new NodeConfigException(String.valueOf(e.getMessage()));
    }
  }

  private static NodeType type(String id, String action, String defaultName) {
    ActionType<?, ?, ?> type = ActionType.dynamic("nav2_msgs/action/" + action);
    return NodeType.action(id, config -> new CancelAction(config, type, defaultName))
        .withDescription("Cancels every client's " + action + " goals")
        .withPorts(ActionName.PORTS)
        .withPorts(RosPorts.DISCOVERY_TIMEOUT, RosPorts.SERVER_TIMEOUT)
        .withPorts(STOP_TIMEOUT, ErrorPorts.ERROR, ErrorPorts.ERROR_MSG);
  }

  @Override
  public boolean takesSeveralTicks() {
    return true;
  }

  @Override
  protected Status onStart() {
    onHalted();
    try {
      ActionClient<?, ?, ?> client = ros.actionClient(type, ActionName.read(config(), defaultName));
      if (target == null || !target.client.name().equals(client.name())) {
        onClosed();
        target = new WatchedServer(ros, client);
      }
    } catch (IllegalArgumentException | PortException e) {
      return fail(FailureReason.INVALID_GOAL, String.valueOf(e.getMessage()));
    } catch (TransportException e) {
      return fail(FailureReason.SERVER_UNAVAILABLE, String.valueOf(e.getMessage()));
    }
    phaseStart = ros.scheduler().nanos();
    return onRunning();
  }

  @Override
  protected Status onRunning() {
    WatchedServer server = requireNonNull(target);
    String name = server.client.name();
    if (reply == null && !send(server)) {
      Readiness readiness = server.client.readiness();
      if (readiness instanceof Readiness.Refused refused) {
        return fail(refused.reason(), refused.why());
      }
      if (!seenServer && RosPorts.awaitsStartup(config())) {
        ros.startup().tell(phaseStart, () -> "the action " + name);
        return Status.RUNNING;
      }
      return waitOrFail(
          read(RosPorts.DISCOVERY_TIMEOUT),
          FailureReason.SERVER_UNAVAILABLE,
          name + " has no server");
    }
    if (stopping == null) {
      if (!requireNonNull(reply).isDone()) {
        return waitOrFail(
            read(RosPorts.SERVER_TIMEOUT),
            FailureReason.UNCONFIRMED,
            name + " did not answer the cancel");
      }
      stopping = reply.join().orElse(null);
      if (stopping == null) {
        return fail(FailureReason.REFUSED, name + " refused the cancel");
      }
      phaseStart = ros.scheduler().nanos();
    }
    if (server.hasEnded(stopping, acceptedBy)) {
      onHalted();
      return errors.clear();
    }
    Duration limit = readOptional(STOP_TIMEOUT).orElseGet(ros::stopTimeout);
    return waitOrFail(limit, FailureReason.UNCONFIRMED, name + " has not ended its goals");
  }

  private boolean send(WatchedServer server) {
    if (!server.client.isAvailable()) {
      return false;
    }
    seenServer = true;
    acceptedBy = server.stampCovering(ros.rosTime().instant().minus(MARGIN));
    try {
      reply = server.client.cancelGoalsOfAllClients(acceptedBy);
    } catch (TransportException e) {
      return false;
    }
    var unused = reply.thenRun(this::wake);
    phaseStart = ros.scheduler().nanos();
    return true;
  }

  private Status waitOrFail(Duration limit, FailureReason error, String message) {
    return ros.scheduler().nanos() - phaseStart < limit.toNanos()
        ? Status.RUNNING
        : fail(error, message + " after " + limit.toMillis() + " ms");
  }

  private Status fail(FailureReason reason, String message) {
    onHalted();
    return errors.fail(reason, message);
  }

  @Override
  protected void onHalted() {
    if (reply != null) {
      reply.cancel(false);
    }
    reply = null;
    stopping = null;
  }

  @Override
  protected void onClosed() {
    if (target != null) {
      target.close();
    }
  }

  @Override
  protected Status onResume() {
    return onStart();
  }
}
