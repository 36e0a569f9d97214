package dev.belay.ros2.nodes;

import dev.belay.core.Input;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.Port;
import dev.belay.core.PortException;
import dev.belay.core.StatefulAction;
import dev.belay.core.Status;
import dev.belay.msg.Message;
import dev.belay.msg.ServiceType;
import dev.belay.ros2.ErrorPorts;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.endpoint.Inquiry;
import dev.belay.ros2.endpoint.SharedClient;
import dev.belay.ros2.internal.Saves;
import dev.belay.ros2.transport.TransportException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * An action that calls a service once, without blocking the tick.
 *
 * <p>The request is never sent twice, unless the tree gives {@code resumable="true"}. A request
 * cannot be cancelled, so a halt only drops the response, or the request if it has not been sent
 * yet.
 *
 * @param <Q> the request
 * @param <R> the response
 */
public abstract class RosServiceNode<Q, R> extends StatefulAction {
  private static final Input<Boolean> RESUMABLE =
      Port.input("resumable", Boolean.class, "Whether a request may be sent again after a restart")
          .withDefault(false);

  /** Register these with the node's own ports. */
  public static final List<Port<?>> PORTS =
      List.of(
          RosPorts.SERVICE_NAME,
          RosPorts.DISCOVERY_TIMEOUT,
          RosPorts.SERVER_TIMEOUT,
          RESUMABLE,
          ErrorPorts.ERROR,
          ErrorPorts.ERROR_MSG);

  private final ServiceType<Q, R> type;
  private final NamedEndpoint<SharedClient> service;
  private final ErrorPorts errors;
  private @Nullable Inquiry inquiry;
  private final Saves saves;
  private @Nullable CompletableFuture<Optional<String>> saved;

  /** Whether another process may have sent the request. */
  private boolean sentBeforeRestart;

  /**
   * Uses {@code defaultName} if the tree gives no {@code service_name}. If the default is empty,
   * the tree must give a name.
   */
  protected RosServiceNode(NodeConfig config, ServiceType<Q, R> type, String defaultName) {
    super(config);
    this.type = type;
    this.saves = Saves.of(config);
    this.errors = new ErrorPorts(config);
    this.service =
        NamedEndpoint.service(config, type, RosPorts.named(RosPorts.SERVICE_NAME, defaultName));
  }

  /**
   * Builds the request, when the node starts. An {@link IllegalArgumentException} or a port that
   * cannot be read fails the node with {@link FailureReason#INVALID_INPUT}.
   */
  protected abstract Q request();

  /** Takes the response, and returns SUCCESS (the default) or FAILURE. */
  protected Status onResponse(R response) {
    return Status.SUCCESS;
  }

  /** Writes the error ports, and returns FAILURE. */
  protected final Status fail(FailureReason error, String message) {
    return errors.fail(error, message);
  }

  @Override
  public final boolean takesSeveralTicks() {
    return true;
  }

  @Override
  protected final Status onStart() {
    end();
    try {
      SharedClient client = service.get();
      inquiry =
          new Inquiry(
              config(),
              client,
              type.request().toMessage(request(), client.layout().request()),
              RosPorts.patience(config()),
              this::wake);
    } catch (IllegalArgumentException | PortException | TransportException e) {
      return errors.fail(e);
    }
    return onRunning();
  }

  @Override
  protected final Status onRunning() {
    Status status = Status.FAILURE;
    try {
      status = poll(Objects.requireNonNull(inquiry));
      return status;
    } finally {
      if (status != Status.RUNNING) {
        end();
      }
    }
  }

  private boolean isSaved() {
    if (saved == null) {
      saved = saves.before(this);
    }
    return saved.isDone() && saved.join().isEmpty();
  }

  private Status poll(Inquiry current) {
    GoalResult<Message> answer = current.poll(this::isSaved).orElse(null);
    if (answer instanceof GoalResult.Failed<Message> failed) {
      return fail(failed.reason(), failed.message());
    }
    if (answer instanceof GoalResult.Succeeded<Message> response) {
      errors.clear();
      Status status = onResponse(type.response().fromMessage(response.result()));
      if (status != Status.SUCCESS && status != Status.FAILURE) {
        throw new IllegalStateException("onResponse must return SUCCESS or FAILURE");
      }
      return status;
    }
    Optional<String> unsaved = saved == null ? Optional.empty() : saved.getNow(Optional.empty());
    return unsaved.map(why -> fail(FailureReason.CHECKPOINT_FAILED, why)).orElse(Status.RUNNING);
  }

  @Override
  protected final void onHalted() {
    end();
  }

  /** A request cannot be cancelled, so its response is kept for the end of the pause. */
  @Override
  protected final void onPaused() {}

  @Override
  protected final Status onResume() {
    if (inquiry != null && inquiry.wasSent()) {
      return onRunning();
    }
    if (sentBeforeRestart && !read(RESUMABLE)) {
      end();
      return fail(
          FailureReason.INTERRUPTED,
          "its request may have been sent before the restart; if it is safe to send it again, give resumable=\"true\"");
    }
    return onStart();
  }

  /** A subclass that overrides this must call it. */
  @Override
  protected void remember(Memory memory) {
    boolean mayBeSent = status() == Status.RUNNING && (saved != null || sentBeforeRestart);
    sentBeforeRestart = memory.keep("sent", mayBeSent) && saved == null;
  }

  private void end() {
    if (inquiry != null && inquiry.wasSent()) {
      inquiry.forget();
      saves.soon();
    }
    saved = null;
    sentBeforeRestart = false;
    inquiry = null;
  }
}
