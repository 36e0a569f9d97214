package dev.belay.ros2.action;

import dev.belay.msg.Message;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An accepted goal on its server. Thread-safe. The first of {@link #succeed}, {@link #abort} and
 * {@link #canceled} ends it, and later ones do nothing.
 */
public final class ServerGoal<G, F, R> {
  // Guarded by the server's lock.
  final Instant acceptedAt;
  final Deque<Consumer<Message>> resultRequests = new ArrayDeque<>();
  volatile GoalState state = GoalState.EXECUTING;
  @Nullable Message resultReply;

  final CompletableFuture<Boolean> cancelRequest = new CompletableFuture<>();

  /** Its id and stamp, as the server's messages hold them. */
  final Message info;

  private final ActionServer<G, F, R> server;
  private final GoalId id;
  private final G goal;

  ServerGoal(ActionServer<G, F, R> server, GoalId id, G goal, Instant acceptedAt, Message info) {
    this.server = server;
    this.id = id;
    this.goal = goal;
    this.acceptedAt = acceptedAt;
    this.info = info;
  }

  /** The id that the client gave it. */
  public GoalId id() {
    return id;
  }

  /** What the client asked for. */
  public G goal() {
    return goal;
  }

  /** EXECUTING, CANCELING, or how it ended. */
  public GoalState state() {
    return state;
  }

  /** Completes when a cancel has been accepted. Stop the work, then call {@link #canceled}. */
  public CompletionStage<?> cancelRequest() {
    return cancelRequest.minimalCompletionStage();
  }

  /** Publishes feedback, unless the goal has ended. */
  public void publishFeedback(F feedback) {
    server.publishFeedback(this, feedback);
  }

  /** Ends the goal as reached. */
  public void succeed(R result) {
    server.end(this, GoalState.SUCCEEDED, result);
  }

  /** Ends the goal as aborted. */
  public void abort(R result) {
    server.end(this, GoalState.ABORTED, result);
  }

  /** Ends the goal as cancelled. Call it only once the work has really stopped. */
  public void canceled(R result) {
    server.end(this, GoalState.CANCELED, result);
  }
}
