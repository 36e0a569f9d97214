package dev.belay.ros2.text;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The values between a text's semicolons, with the spaces by which their writer grouped them. */
record Parts(List<String> written) {
  /** A semicolon at the very end starts no part. */
  static Parts of(String text) {
    List<String> parts = Arrays.asList(text.split(";", -1));
    boolean endsBlank = parts.get(parts.size() - 1).isBlank();
    return new Parts(endsBlank ? parts.subList(0, parts.size() - 1) : parts);
  }

  int size() {
    return written.size();
  }

  /** Without its spaces. */
  String get(int index) {
    return written.get(index).strip();
  }

  Parts slice(int from, int to) {
    return new Parts(written.subList(from, to));
  }

  /** Whether spaces and line breaks leave elements of this width whole, or only subdivide them. */
  boolean agreesWith(int width) {
    return agrees(width, this::isSpacedBefore) && agrees(width, this::isNewLineBefore);
  }

  /** Whether spaces or line breaks stand only between elements of this width. */
  boolean isGroupedBy(int width) {
    return marksOnly(width, this::isSpacedBefore) || marksOnly(width, this::isNewLineBefore);
  }

  private boolean agrees(int width, IntPredicate isCut) {
    return gaps().filter(isCut).allMatch(gap -> gap % width == 0)
        || gaps().filter(gap -> gap % width == 0).allMatch(isCut);
  }

  private boolean marksOnly(int width, IntPredicate isCut) {
    return gaps().anyMatch(isCut) && gaps().filter(isCut).allMatch(gap -> gap % width == 0);
  }

  private IntStream gaps() {
    return IntStream.range(1, size());
  }

  private boolean isSpacedBefore(int index) {
    return !spaceBefore(index).isEmpty();
  }

  private boolean isNewLineBefore(int index) {
    return spaceBefore(index).contains("\n");
  }

  private String spaceBefore(int index) {
    String left = written.get(index - 1);
    String right = written.get(index);
    return left.substring(left.stripTrailing().length())
        + right.substring(0, right.length() - right.stripLeading().length());
  }
}
