package dev.belay.ros2.nodes;

import dev.belay.core.Input;
import dev.belay.core.Leaf;
import dev.belay.core.NodeConfig;
import dev.belay.core.Port;
import dev.belay.core.PortException;
import dev.belay.core.Status;
import dev.belay.msg.ServiceType;
import dev.belay.ros2.ErrorPorts;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.endpoint.ServicePoller;
import dev.belay.ros2.endpoint.SharedClient;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A condition that a service answers. The service must be safe to call again and again.
 *
 * <p>It is RUNNING only until its first answer, as {@link FirstAnswer} says. After that it gives
 * its last answer at once. It asks again when its request changes, and every {@code refresh_period}
 * until its tree is halted or closed. With no answer, or one older than {@code max_age}, it gives
 * the {@linkplain #cautiousAnswer cautious answer}.
 *
 * <p>A changed request counts as a first one, except while the node is ticked in every tick beside
 * a running leaf, as under a reactive parent.
 *
 * @param <Q> the request
 * @param <R> the response
 */
public abstract class RosServiceCondition<Q, R> extends Leaf {
  private static final Input<Duration> REFRESH_PERIOD =
      Port.input("refresh_period", Duration.class, "How often to ask again")
          .withDefault(Duration.ofMillis(500));
  private static final Input<Duration> SERVER_TIMEOUT =
      RosPorts.SERVER_TIMEOUT.withDefault(Duration.ofSeconds(1));
  private static final Input<Duration> MAX_AGE =
      RosPorts.MAX_AGE.withDefault(Duration.ofSeconds(3));

  /** Register these with the node's own ports. */
  public static final List<Port<?>> PORTS =
      List.of(
          RosPorts.SERVICE_NAME,
          RosPorts.DISCOVERY_TIMEOUT,
          SERVER_TIMEOUT,
          REFRESH_PERIOD,
          MAX_AGE,
          ErrorPorts.ERROR,
          ErrorPorts.ERROR_MSG);

  private final ServiceType<Q, R> type;
  private final NamedEndpoint<SharedClient> service;
  private final FirstAnswer first;
  private final TickStreak streak;
  private final ErrorPorts errors;
  private @Nullable ServicePoller poller;

  /** {@code defaultName} is for a tree that gives no {@code service_name}; if empty, it must. */
  protected RosServiceCondition(NodeConfig config, ServiceType<Q, R> type, String defaultName) {
    super(config);
    this.type = type;
    this.first = new FirstAnswer(config);
    this.streak = new TickStreak(config);
    this.errors = new ErrorPorts(config);
    this.service =
        NamedEndpoint.service(config, type, RosPorts.named(RosPorts.SERVICE_NAME, defaultName));
  }

  /**
   * Builds the request, on every tick. An {@link IllegalArgumentException} or a port that cannot be
   * read gives the cautious answer.
   */
  protected abstract Q request();

  /**
   * Whether the condition holds.
   *
   * @param request what the response answers, which under a reactive parent may not yet be the
   *     latest request
   */
  protected abstract boolean test(Q request, R response);

  /** Whether the condition holds when there is no usable answer; false by default. */
  protected boolean cautiousAnswer() {
    return false;
  }

  @Override
  protected final Status tick() {
    SharedClient client;
    ServicePoller.Answer answer;
    long maxAge;
    try {
      client = service.get();
      maxAge = RosPorts.nanos(config(), MAX_AGE);
      answer = ask(client);
    } catch (IllegalArgumentException | PortException | TransportException e) {
      stopPolling();
      errors.fail(e);
      return Status.of(cautiousAnswer());
    }
    if (answer == null) {
      Optional<String> mismatch = client.endpoint().typeMismatch();
      if (mismatch.isPresent()) {
        first.arrived();
        return cautious(FailureReason.TYPE_MISMATCH, mismatch.get());
      }
      if (client.wasEverUsable()) {
        first.found();
      }
      if (first.isAwaited(client::describe)) {
        return Status.RUNNING;
      }
      return client.isUsable()
          ? cautious(FailureReason.RESPONSE_TIMEOUT, client.name() + " has not answered")
          : cautious(FailureReason.SERVER_UNAVAILABLE, client.whyUnusable());
    }
    first.arrived();
    if (maxAge > 0 && service.ros().scheduler().nanos() - answer.receivedAt() > maxAge) {
      return cautious(
          FailureReason.STALE,
          client.name() + " has not answered for over " + RosPorts.millis(maxAge));
    }
    errors.clear();
    return Status.of(
        test(
            type.request().fromMessage(answer.request()),
            type.response().fromMessage(answer.response())));
  }

  private ServicePoller.@Nullable Answer ask(SharedClient client) {
    var question =
        new ServicePoller.Question(
            type.request().toMessage(request(), client.layout().request()),
            RosPorts.nanos(config(), REFRESH_PERIOD),
            RosPorts.nanos(config(), SERVER_TIMEOUT));
    boolean tickedAlong = streak.goesOn();
    if (poller != null) {
      boolean otherService = !poller.client().name().equals(client.name());
      boolean otherRequest = !poller.isAsking(question.request());
      // A new request waits for its own answer, unless being RUNNING could halt a sibling.
      if (otherService || (otherRequest && !(tickedAlong && isAnyLeafRunning()))) {
        stopPolling();
      }
    }
    if (poller == null) {
      poller = new ServicePoller(client, service.ros().scheduler(), this::wake);
    }
    return poller.ask(question);
  }

  private boolean isAnyLeafRunning() {
    return config().tree().nodes().stream()
        .anyMatch(node -> node instanceof Leaf && node.status() == Status.RUNNING);
  }

  private Status cautious(FailureReason error, String message) {
    errors.fail(error, message);
    return Status.of(cautiousAnswer());
  }

  @Override
  protected final void onReset() {
    stopPolling();
  }

  @Override
  protected final void onClosed() {
    stopPolling();
  }

  private void stopPolling() {
    if (poller != null) {
      poller.stop();
      poller = null;
      first.reset();
    }
  }
}
