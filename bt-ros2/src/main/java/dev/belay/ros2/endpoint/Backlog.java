package dev.belay.ros2.endpoint;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The last samples, bounded in number and in bytes. The newest stays, however large. */
final class Backlog {
  private static final long MOST_BYTES = 4_000_000;

  private final Deque<Sample> samples = new ArrayDeque<>();
  private final int depth;
  private long bytes;

  Backlog(int depth) {
    this.depth = depth;
  }

  void add(Sample sample) {
    samples.add(sample);
    bytes += sample.cdr.length;
    while (samples.size() > depth || (samples.size() > 1 && bytes > MOST_BYTES)) {
      removeOldest();
    }
  }

  @Nullable Sample removeOldest() {
    Sample oldest = samples.poll();
    bytes -= oldest == null ? 0 : oldest.cdr.length;
    return oldest;
  }

  /** The oldest sample with a higher number. */
  @Nullable Sample after(long number) {
    Sample found = null;
    for (var newestFirst = samples.descendingIterator(); newestFirst.hasNext(); ) {
      Sample sample = newestFirst.next();
      if (sample.number <= number) {
        break;
      }
      found = sample;
    }
    return found;
  }

  boolean isEmpty() {
    return samples.isEmpty();
  }

  void clear() {
    samples.clear();
    bytes = 0;
  }
}
