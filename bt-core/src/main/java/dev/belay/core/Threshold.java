package dev.belay.core;

/**
 * How many of a Parallel's children must succeed, or must fail.
 *
 * @param count as in XML: -1 means all children, -2 all but one, and so on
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

  /** This number of children; -1 means all, -2 all but one, and so on. */
  public static Threshold of(int count) {
    return new Threshold(count);
  }
}
