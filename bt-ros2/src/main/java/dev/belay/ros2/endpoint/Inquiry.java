package dev.belay.ros2.endpoint;

import dev.belay.core.NodeConfig;
import dev.belay.msg.Message;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.FailureReason;
import dev.belay.ros2.action.GoalResult;
import dev.belay.ros2.internal.ServiceCalls;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One call of a service, from the search for its server to the response. For the ticking thread.
 */
public final class Inquiry {
  /**
   * How long it waits.
   *
   * @param throughStartup whether it also waits through start-up, for a server never seen before
   */
  public record Patience(Duration discovery, boolean throughStartup, Duration response) {}

  private final NodeConfig node;
  private final RosContext ros;
  private final SharedClient client;
  private final Message request;
  private final Patience patience;
  private final Runnable onReply;
  private final long startedAt;
  private @Nullable PendingCall call;

  /** Sends nothing before the first poll. */
  public Inquiry(
      NodeConfig node, SharedClient client, Message request, Patience patience, Runnable onReply) {
    this.node = node;
    this.ros = node.service(RosContext.class);
    this.client = client;
    this.request = request;
    this.patience = patience;
    this.onReply = onReply;
    this.startedAt = ros.scheduler().nanos();
  }

  /** The response, or why none will come; empty until one of the two is known. */
  public Optional<GoalResult<Message>> poll() {
    return poll(() -> true);
  }

  /**
   * As {@link #poll()}, but the request is sent only when the gate returns true. The gate is asked
   * once the server is there.
   */
  public Optional<GoalResult<Message>> poll(BooleanSupplier gate) {
    return call == null ? send(gate) : await(call);
  }

  private Optional<GoalResult<Message>> send(BooleanSupplier gate) {
    Optional<String> mismatch = client.endpoint().typeMismatch();
    if (mismatch.isPresent()) {
      return failure(FailureReason.TYPE_MISMATCH, mismatch.get());
    }
    String obstacle;
    if (client.isUsable()) {
      try {
        if (gate.getAsBoolean()) {
          call = new PendingCall(client.endpoint(), request, ros.scheduler(), any -> onReply.run());
          ServiceCalls.of(node).requested(node, client.name(), request);
        }
        return Optional.empty();
      } catch (TransportException e) {
        obstacle = String.valueOf(e.getMessage());
      }
    } else {
      obstacle = client.whyUnusable();
    }
    if (!client.wasEverUsable() && patience.throughStartup() && !ros.startup().left().isZero()) {
      ros.startup().tell(startedAt, client::describe);
      return Optional.empty();
    }
    return ros.scheduler().nanos() - startedAt < patience.discovery().toNanos()
        ? Optional.empty()
        : failure(FailureReason.SERVER_UNAVAILABLE, obstacle);
  }

  private Optional<GoalResult<Message>> await(PendingCall sent) {
    // Looked at before the reply, since a server may answer and then leave.
    boolean serverGone = client.endpoint().peers().isEmpty();
    PendingCall.Reply reply = sent.reply();
    if (reply != null) {
      long age = ros.scheduler().nanos() - reply.receivedAt();
      ServiceCalls.of(node).answered(node, reply.response(), age);
      return Optional.of(new GoalResult.Succeeded<>(reply.response()));
    }
    if (serverGone) {
      return failure(
          FailureReason.SERVER_LOST, "the server of " + client.name() + " left without answering");
    }
    return ros.scheduler().nanos() - sent.sentAt() < patience.response().toNanos()
        ? Optional.empty()
        : failure(
            FailureReason.RESPONSE_TIMEOUT,
            client.name() + " did not answer in " + patience.response().toMillis() + " ms");
  }

  private static Optional<GoalResult<Message>> failure(FailureReason reason, String why) {
    return Optional.of(new GoalResult.Failed<>(reason, why));
  }

  public boolean wasSent() {
    return call != null;
  }

  /** Drops the response, if it has not come. */
  public void forget() {
    if (call != null) {
      call.forget();
    }
  }
}
