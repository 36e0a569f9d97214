package dev.belay.msg;

/** A field is unknown, or a value does not fit it. The message is fit to show to a user. */
public final class FieldException extends IllegalArgumentException {
  private final String path;
  private final String problem;

  /** A problem with a value, not yet tied to a field. */
  public FieldException(String problem) {
    this("", problem);
  }

  private FieldException(String path, String problem) {
    super(path.isEmpty() ? problem : "field \"" + path + "\": " + problem);
    this.path = path;
    this.problem = problem;
  }

  /** The same problem, seen from one level up: {@code step} is a field's name or a path. */
  public FieldException within(String step) {
    String separator = path.isEmpty() || path.startsWith("[") ? "" : ".";
    return new FieldException(step + separator + path, problem);
  }

  /** The same problem, seen from the array that holds the value at {@code index}. */
  public FieldException within(int index) {
    return within("[" + index + "]");
  }
}
