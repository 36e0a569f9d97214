package dev.belay.msg;

/** The type of a field. {@code toString()} spells it as a definition would. */
public sealed interface FieldType permits Primitive, StringType, ArrayType, MessageLayout {
  /**
   * Converts a value to the form that a {@link Message} holds for this type.
   *
   * <p>Any {@link Number} fits a numeric type if it is in range and, for an integer type, whole. A
   * {@code bool} also takes 0 and 1. An array takes a collection or a Java array. A message takes a
   * {@link Message} or a {@link TypedMessage} of its type, or a map from field names to values.
   *
   * @throws FieldException if the value does not fit
   */
  Object convert(Object value);

  /** The value of a field of this type whose definition gives no default. */
  Object zero();
}
