package dev.belay.ros2.nodes;

import dev.belay.core.Input;
import dev.belay.core.Leaf;
import dev.belay.core.NodeConfig;
import dev.belay.core.Port;
import dev.belay.core.PortException;
import dev.belay.core.Status;
import dev.belay.msg.Message;
import dev.belay.msg.ServiceType;
import dev.belay.msg.TypedMessage;
import dev.belay.ros2.ErrorPorts;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.endpoint.ServicePoller;
import dev.belay.ros2.endpoint.SharedClient;
import dev.belay.ros2.endpoint.Ticks;
import dev.belay.ros2.endpoint.Waker;
import dev.belay.ros2.internal.Clearance;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A condition that a service answers. The service must be safe to call again and again.
 *
 * <p>It is RUNNING only until its first answer, as {@link FirstAnswer} says. After that it gives
 * its last answer at once. It asks again when its request changes, and every {@code refresh_period}
 * until its tree is halted or closed. With no answer, no server, or an answer older than {@code
 * max_age}, it gives the {@linkplain #cautiousAnswer cautious answer}.
 *
 * <p>After its request changes, the node is RUNNING again until the new answer, except while the
 * node is ticked in every tick and being RUNNING could halt a sibling, as under a reactive parent.
 * In that case it gives the answer to the earlier request, and no new goal of its tree is sent
 * until the new answer has come.
 *
 * @param <Q> the request
 * @param <R> the response
 */
public abstract class RosServiceCondition<Q, R> extends Leaf {
  private static final Input<Duration> REFRESH_PERIOD =
      Port.input("refresh_period", Duration.class, "The time between two calls of the service")
          .withDefault(Duration.ofMillis(500));
  private static final Input<Duration> SERVER_TIMEOUT =
      RosPorts.SERVER_TIMEOUT.withDefault(Duration.ofSeconds(1));
  private static final Duration USUAL_MAX_AGE = Duration.ofSeconds(3);
  private static final Input<Duration> MAX_AGE = RosPorts.MAX_AGE.withDefault(USUAL_MAX_AGE);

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
  private final Ticks ticks;
  private final ErrorPorts errors;
  private final Waker waker;
  private volatile long lastTick = Ticks.NEVER;
  private @Nullable Siblings siblings;
  private @Nullable ServicePoller poller;

  /** What the last tick's result is based on; null if it was RUNNING or cautious. */
  private ServicePoller.@Nullable Answer basis;

  /** When the node's answer arrived, or when it last matched the current request. */
  private long currentAt;

  /**
   * The last request in both forms, since converting a long path in every tick would cost a
   * millisecond.
   */
  private @Nullable Converted<Q> converted;

  private record Converted<Q>(Q request, Message message) {}

  /**
   * Uses {@code defaultName} if the tree gives no {@code service_name}. If the default is empty,
   * the tree must give a name.
   */
  protected RosServiceCondition(NodeConfig config, ServiceType<Q, R> type, String defaultName) {
    super(config);
    this.type = type;
    this.first = new FirstAnswer(config);
    this.ticks = Ticks.of(config);
    this.waker = Waker.of(config);
    this.errors = new ErrorPorts(config);
    this.service =
        NamedEndpoint.service(config, type, RosPorts.named(RosPorts.SERVICE_NAME, defaultName));
    Clearance.register(config, this::objection);
  }

  /**
   * Builds the request, at least once in every tick. An {@link IllegalArgumentException} or a port
   * that cannot be read gives the cautious answer.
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
  public final boolean takesSeveralTicks() {
    return true;
  }

  @Override
  protected final Status tick() {
    SharedClient client;
    ServicePoller.Answer answer;
    long maxAge;
    basis = null;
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
    if (client.endpoint().peers().isEmpty()) {
      return cautious(FailureReason.SERVER_UNAVAILABLE, client.whyUnusable());
    }
    long now = service.ros().scheduler().nanos();
    if (maxAge > 0 && now - answer.receivedAt() > maxAge) {
      return stale(client, maxAge);
    }
    // Even with no max_age, the answer to an earlier request must not hold a goal for ever.
    currentAt = isCurrent(answer) ? now : Math.max(currentAt, answer.receivedAt());
    if (maxAge == 0 && now - currentAt > USUAL_MAX_AGE.toNanos()) {
      return stale(client, USUAL_MAX_AGE.toNanos());
    }
    basis = answer;
    errors.clear();
    config().showReading(answer.response());
    return Status.of(test(requestOf(answer), type.response().fromMessage(answer.response())));
  }

  private ServicePoller.@Nullable Answer ask(SharedClient client) {
    var question =
        new ServicePoller.Question(
            requestFor(client),
            RosPorts.nanos(config(), REFRESH_PERIOD),
            RosPorts.nanos(config(), SERVER_TIMEOUT));
    boolean tickedAlong = ticks.isRecent(lastTick);
    lastTick = ticks.number();
    if (poller != null) {
      boolean otherService = !poller.client().name().equals(client.name());
      boolean otherRequest = !poller.isAsking(question.request());
      // A new request waits for its own answer, unless being RUNNING could halt a sibling.
      if (otherService || (otherRequest && !(tickedAlong && isSiblingRunning()))) {
        stopPolling();
      }
    }
    if (poller == null) {
      poller = new ServicePoller(client, service.ros().scheduler(), this::wakeIfAttentive);
    }
    return poller.ask(question);
  }

  private Message requestFor(SharedClient client) {
    Q request = request();
    // Only a generated record is sure not to have changed in place.
    if (converted == null
        || !(request instanceof TypedMessage)
        || !request.equals(converted.request)) {
      converted =
          new Converted<>(request, type.request().toMessage(request, client.layout().request()));
    }
    return converted.message;
  }

  private Q requestOf(ServicePoller.Answer answer) {
    return converted != null && converted.message.equals(answer.request())
        ? converted.request
        : type.request().fromMessage(answer.request());
  }

  private boolean isCurrent(ServicePoller.Answer answer) {
    return poller != null && poller.isAsking(answer.request());
  }

  private boolean isSiblingRunning() {
    if (siblings == null) {
      siblings = new Siblings(this);
    }
    return siblings.isAnyRunning();
  }

  private void wakeIfAttentive() {
    if (ticks.isRecent(lastTick)) {
      waker.wake();
    }
  }

  /**
   * A goal waits for an answer to the request of its own tick, or to a later one. A node after this
   * one may have changed that request, so it is built again.
   */
  private BooleanSupplier objection() {
    if (status() == Status.RUNNING && isSiblingRunning()) {
      // Its parent runs that sibling because of an earlier result, as a pipeline does.
      return () -> status() == Status.RUNNING;
    }
    ServicePoller asking = poller;
    if (asking == null || !isRestingOn(asking)) {
      return () -> false;
    }
    boolean changed = !isAskingPresentRequest(asking);
    if (changed) {
      waker.wake();
    }
    long goalTick = lastTick;
    long needed = asking.revision() + (changed ? 1 : 0);
    return () -> {
      ServicePoller.Answer answer = isRestingOn(asking) ? basis : null;
      boolean waits =
          answer != null
              && answer.revision() < needed
              && (!isCurrent(answer) || (changed && lastTick == goalTick));
      if (waits) {
        asking.awaitResponse();
      }
      return waits;
    };
  }

  /** Whether the node gave a result in this tick that is based on this poller's answer. */
  private boolean isRestingOn(ServicePoller asking) {
    return basis != null && asking.equals(poller) && lastTick == ticks.number();
  }

  private boolean isAskingPresentRequest(ServicePoller asking) {
    try {
      return asking.isAsking(requestFor(asking.client()));
    } catch (IllegalArgumentException | PortException e) {
      return false;
    }
  }

  private Status stale(SharedClient client, long limit) {
    return cautious(
        FailureReason.STALE,
        client.name() + " has not answered for over " + RosPorts.millis(limit));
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

  @Override
  protected final Status onResume() {
    return tick();
  }
}
