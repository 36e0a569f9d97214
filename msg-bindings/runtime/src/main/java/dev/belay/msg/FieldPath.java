package dev.belay.msg;

import dev.belay.msg.text.Wording;
import java.util.Arrays;
import java.util.List;

/** Paths such as {@code poses[0].pose.position}, which may also be written {@code poses.0.pose}. */
final class FieldPath {
  private static final int MOST_INDEX_DIGITS = 9;

  private FieldPath() {}

  static List<String> steps(String path) {
    String dotted = path.indexOf('[') < 0 ? path : path.replaceAll("\\[(\\d+)]", ".$1");
    return Arrays.asList(dotted.split("\\.", -1));
  }

  /** The type of the part of {@code type} that {@code step} names. */
  static FieldType child(FieldType type, String step) {
    if (type instanceof MessageLayout layout) {
      return layout.fields().get(layout.indexOf(step)).type();
    }
    if (type instanceof ArrayType array) {
      index(array, step);
      return array.element();
    }
    throw new FieldException(type + " has no field " + Wording.quote(step));
  }

  static int index(ArrayType array, String step) {
    if (step.isEmpty()
        || step.length() > MOST_INDEX_DIGITS
        || !step.chars().allMatch(c -> c >= '0' && c <= '9')) {
      throw new FieldException(array + " needs an index, such as 0, before " + Wording.quote(step));
    }
    int index = Integer.parseInt(step);
    if (index >= array.maxLength()) {
      throw new FieldException(array + " has no element " + index);
    }
    return index;
  }
}
