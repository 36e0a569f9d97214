package dev.belay.msg;

/**
 * A field of a message.
 *
 * @param defaultValue the definition's default, or else the type's zero
 */
public record Field(String name, FieldType type, Object defaultValue) {
  static Field of(String name, FieldType type) {
    return new Field(name, type, type.zero());
  }
}
