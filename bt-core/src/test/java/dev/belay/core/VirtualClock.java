package dev.belay.core;

import dev.belay.core.time.SteadyClock;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;

/** Time that passes only while it is waited on, running the events that fall due. */
final class VirtualClock implements SteadyClock {
  private final TreeMap<Long, List<Runnable>> events = new TreeMap<>();
  private long now;
  int waits;

  void after(long millis, Runnable event) {
    events.computeIfAbsent(now + millis * 1_000_000, time -> new ArrayList<>()).add(event);
  }

  long millis() {
    return now / 1_000_000;
  }

  @Override
  public long nanos() {
    return now;
  }

  @Override
  public boolean await(CompletableFuture<?> event, long deadlineNanos) {
    waits++;
    while (!event.isDone() && !Thread.currentThread().isInterrupted()) {
      if (events.isEmpty() || events.firstKey() > deadlineNanos) {
        now = Math.max(now, deadlineNanos);
        break;
      }
      now = events.firstKey();
      events.pollFirstEntry().getValue().forEach(Runnable::run);
    }
    return event.isDone();
  }
}
