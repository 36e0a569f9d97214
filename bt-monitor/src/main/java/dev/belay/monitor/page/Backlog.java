package dev.belay.monitor.page;

import com.google.gson.JsonObject;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * The live trace, in bounded memory. A reader that joins gets the recent lines in full, after a
 * summary of the older ones. Thread-safe.
 */
final class Backlog {
  /** A line with its place in the trace. */
  record Line(long number, String text, Summary.Role role) {}

  /**
   * Lines for a reader.
   *
   * @param next the number to ask for next
   * @param last whether the trace has ended
   */
  record Batch(List<String> lines, long next, boolean last) {}

  private final long capacity;
  private final Deque<Line> recent = new ArrayDeque<>();
  private final Summary summary;
  private long characters;
  private long nextNumber;
  private long nowMicros;
  private boolean ended;

  /** Keeps {@code capacity} characters of recent lines, and half as many of old goals and halts. */
  Backlog(long capacity) {
    this.capacity = capacity;
    summary = new Summary(capacity / 2);
  }

  synchronized void add(JsonObject json) {
    Line line = new Line(nextNumber++, json.toString(), Summary.roleOf(json));
    recent.addLast(line);
    characters += line.text().length();
    while (characters > capacity && recent.size() > 1) {
      Line old = recent.removeFirst();
      characters -= old.text().length();
      summary.absorb(old);
    }
  }

  synchronized void setTime(long micros) {
    nowMicros = micros;
  }

  synchronized void end() {
    ended = true;
    notifyAll();
  }

  /** The summary, followed by all recent lines. */
  synchronized Batch fromStart() {
    List<String> lines = summary.lines();
    recent.forEach(line -> lines.add(line.text()));
    return batch(lines);
  }

  /**
   * Lets lines gather for a while, and returns those from {@code first} on. Empty if some of them
   * are no longer kept.
   */
  synchronized Optional<Batch> await(long first, Duration gather) throws InterruptedException {
    long deadline = System.nanoTime() + gather.toNanos();
    for (long left = gather.toNanos(); !ended && left > 0; left = deadline - System.nanoTime()) {
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
    if (nextNumber - first > recent.size()) {
      return Optional.empty();
    }
    List<String> lines = new ArrayList<>();
    Iterator<Line> newestFirst = recent.descendingIterator();
    while (lines.size() < nextNumber - first) {
      lines.add(newestFirst.next().text());
    }
    Collections.reverse(lines);
    return Optional.of(batch(lines));
  }

  private Batch batch(List<String> lines) {
    if (!ended) {
      lines.add("{\"t\":" + nowMicros + ",\"event\":\"now\"}");
    }
    return new Batch(lines, nextNumber, ended);
  }
}
