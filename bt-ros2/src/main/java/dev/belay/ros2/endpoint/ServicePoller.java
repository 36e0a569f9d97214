package dev.belay.ros2.endpoint;

import dev.belay.msg.Message;
import dev.belay.ros2.time.Scheduler;
import dev.belay.ros2.transport.TransportException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Keeps an answer of a service fresh, with one request under way at a time. Thread-safe. */
public final class ServicePoller {
  /** A timer with no delay would spin. */
  private static final long SHORTEST_PERIOD = Duration.ofMillis(10).toNanos();

  /** What to ask, how often, and how long to wait before asking again. */
  public record Question(Message request, long period, long patience) {}

  /** A response, with the request that it answers. */
  public record Answer(Message request, Message response, long receivedAt) {}

  private record Asked(Message request, PendingCall call) {}

  private final SharedClient client;
  private final Scheduler scheduler;
  private final Runnable onFirstAnswer;
  private @Nullable Question question;
  private @Nullable Asked asked;
  private @Nullable Answer answer;
  private Scheduler.@Nullable Timer timer;

  public ServicePoller(SharedClient client, Scheduler scheduler, Runnable onFirstAnswer) {
    this.client = client;
    this.scheduler = scheduler;
    this.onFirstAnswer = onFirstAnswer;
  }

  public SharedClient client() {
    return client;
  }

  /** Asks this from now on, and returns the last answer to any question. */
  public synchronized @Nullable Answer ask(Question next) {
    question = next;
    advance(next);
    if (timer == null) {
      schedule(next);
    }
    return answer;
  }

  /** Whether this is the latest request. */
  public synchronized boolean isAsking(Message request) {
    return question != null && question.request.equals(request);
  }

  public synchronized void stop() {
    question = null;
    if (timer != null) {
      timer.cancel();
    }
    if (asked != null) {
      asked.call.forget();
      asked = null;
    }
  }

  private void schedule(Question current) {
    long period = Math.max(SHORTEST_PERIOD, current.period);
    timer = scheduler.at(scheduler.nanos() + period, this::onTimer);
  }

  private synchronized void onTimer() {
    Question current = question;
    if (current != null) {
      advance(current);
      schedule(current);
    }
  }

  private void advance(Question current) {
    if (asked != null) {
      PendingCall.Reply reply = asked.call.reply();
      long elapsed = scheduler.nanos() - asked.call.sentAt();
      if (reply != null) {
        answer = new Answer(asked.request, reply.response(), reply.receivedAt());
      }
      boolean due =
          reply == null
              ? elapsed >= current.patience
              : elapsed >= current.period || !asked.request.equals(current.request);
      if (!due) {
        return;
      }
      asked.call.forget();
      asked = null;
    }
    if (client.isUsable()) {
      try {
        Runnable onReply = answer == null ? onFirstAnswer : () -> {};
        asked =
            new Asked(
                current.request,
                new PendingCall(client.endpoint(), current.request, scheduler, onReply));
      } catch (TransportException e) {
        // The server has just gone. The answer ages, which the condition notices.
      }
    }
  }
}
