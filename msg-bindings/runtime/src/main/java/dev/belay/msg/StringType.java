package dev.belay.msg;

import java.nio.charset.StandardCharsets;

/**
 * {@code string} or {@code wstring}, held as a {@link String}.
 *
 * @param wide whether it is a {@code wstring}
 * @param maxLength the bound, in UTF-8 bytes or, if wide, UTF-16 units; {@link Integer#MAX_VALUE}
 *     if there is none
 */
public record StringType(boolean wide, int maxLength) implements FieldType {
  @Override
  public String zero() {
    return "";
  }

  @Override
  public String convert(Object value) {
    if (!(value instanceof CharSequence)) {
      throw FieldValues.mismatch(this, value);
    }
    String text = value.toString();
    if (text.indexOf('\0') >= 0) {
      throw new FieldException("a receiver would cut this text short at its NUL character");
    }
    if (maxLength != Integer.MAX_VALUE) {
      int length = wide ? text.length() : text.getBytes(StandardCharsets.UTF_8).length;
      if (length > maxLength) {
        throw new FieldException(
            "a text of " + length + (wide ? " characters" : " bytes") + " does not fit " + this);
      }
    }
    return text;
  }

  @Override
  public String toString() {
    return (wide ? "wstring" : "string") + (maxLength == Integer.MAX_VALUE ? "" : "<=" + maxLength);
  }
}
