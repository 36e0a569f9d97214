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

  /** A response, with the request that it answers and that request's {@link #revision}. */
  public record Answer(Message request, long revision, Message response, long receivedAt) {}

  private record Asked(Message request, long revision, PendingCall call) {}

  private final SharedClient client;
  private final Scheduler scheduler;
  private final Runnable onNews;
  private long revision;
  private volatile boolean awaited;
  private @Nullable Question question;
  private @Nullable Asked asked;
  private @Nullable Answer answer;
  private Scheduler.@Nullable Timer timer;

  /** {@code onNews} runs at the first response, and at each that differs from the one before. */
  public ServicePoller(SharedClient client, Scheduler scheduler, Runnable onNews) {
    this.client = client;
    this.scheduler = scheduler;
    this.onNews = onNews;
  }

  public SharedClient client() {
    return client;
  }

  /** Asks this from now on, and returns the last answer to any question. */
  public synchronized @Nullable Answer ask(Question next) {
    if (!isAsking(next.request)) {
      revision++;
    }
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

  /** Counts the changes of the request. */
  public synchronized long revision() {
    return revision;
  }

  /** Makes the next response count as a change, whatever it says. */
  public synchronized void awaitResponse() {
    awaited = true;
    if (asked != null && asked.call.reply() != null) {
      onNews.run();
    }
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
        answer = new Answer(asked.request, asked.revision, reply.response(), reply.receivedAt());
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
        Message known = answer == null ? null : answer.response;
        var call =
            new PendingCall(
                client.endpoint(),
                current.request,
                scheduler,
                response -> {
                  if (awaited || !response.equals(known)) {
                    awaited = false;
                    onNews.run();
                  }
                });
        asked = new Asked(current.request, revision, call);
      } catch (TransportException e) {
        // The server has just gone. The answer ages, which the condition notices.
      }
    }
  }
}
