package dev.belay.benchmarks.halt;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Durations, summed up by nearest rank. */
final class Samples {
  private final List<Long> nanos = new ArrayList<>();

  void add(long duration) {
    nanos.add(duration);
  }

  /** The ratio of the medians. */
  String times(Samples floor) {
    return String.format(Locale.ROOT, "%.2f", medianMillis() / floor.medianMillis());
  }

  private double medianMillis() {
    return millisAt(0.5);
  }

  private double millisAt(double share) {
    Collections.sort(nanos);
    return nanos.get((int) Math.ceil(share * nanos.size()) - 1) / 1e6;
  }

  /** The median and the 99th percentile, in milliseconds. */
  @Override
  public String toString() {
    return nanos.isEmpty() ? "" : round(medianMillis()) + " / " + round(millisAt(0.99));
  }

  private static String round(double millis) {
    return new BigDecimal(millis).round(new MathContext(3)).toPlainString();
  }
}
