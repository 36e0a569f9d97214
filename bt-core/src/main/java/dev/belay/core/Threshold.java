package dev.belay.core;

/**
 * How many of a Parallel's children must end one way.
 *
 * @param count as in XML: a negative one counts back from all, which is -1
 */
public record Threshold(int count) {
  /** Any one child. */
  public static Threshold one() {
    return new Threshold(1);
  }

  /** Every child, however many there are. */
  public static Threshold all() {
    return new Threshold(-1);
  }

  /** So many children; a negative count is counted back from all. */
  public static Threshold of(int count) {
    return new Threshold(count);
  }
}
