package dev.belay.core.script;

import org.jspecify.annotations.Nullable;

/**
 * What a user wrote, where it spells a number or a truth value. It has no type of its own: each
 * port converts the text, and a script takes the meaning unless it asks for text. Only entries and
 * scripts hold one.
 *
 * @param meaning a Number or a Boolean
 * @param shown the text or the meaning: what the blackboard gives to a caller who names no type
 */
public record Literal(String text, Object meaning, Object shown) {
  /**
   * Returns the text itself if it spells no number or truth value. A literal is shown as a number
   * only where nothing is lost.
   */
  public static Object of(String text) {
    Object meaning = Scalars.meaningOf(text);
    // More digits than a long holds are a serial number, which a double would round.
    if (meaning == null || (meaning instanceof Double && text.matches("[0-9]++"))) {
      return text;
    }
    boolean isPlain = meaning instanceof Number && meaning.toString().equals(text);
    return new Literal(text, meaning, isPlain ? meaning : text);
  }

  /** A literal's meaning, and any other value as it is. */
  public static @Nullable Object meaningOf(@Nullable Object value) {
    return value instanceof Literal literal ? literal.meaning : value;
  }

  /** What an untyped port reads: a value from which it can get the text back. */
  public Object untyped() {
    return shown.toString().equals(text) ? shown : text;
  }
}
