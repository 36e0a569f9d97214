package dev.belay.core;

import org.jspecify.annotations.Nullable;

/** What the names and values of a node's attributes mean. */
final class Attributes {
  static final String NAME = "name";
  static final String ID = "ID";
  static final String AUTOREMAP = "_autoremap";

  private Attributes() {}

  /** Other attributes, such as {@code _description} and {@code xmlns:x}, belong to editors. */
  static boolean isPortName(String name) {
    return !name.isEmpty()
        && Character.isLetter(name.charAt(0))
        && name.indexOf(':') < 0
        && !name.equals(NAME)
        && !name.equals(ID)
        && !name.equals("xmlns");
  }

  /** The key in {@code {key}}, or null for a literal. Version 3 also has {@code ${key}}. */
  static @Nullable String keyIn(String value, boolean version3) {
    String text = value.strip();
    int open = version3 && text.startsWith("$") ? 1 : 0;
    return text.length() >= open + 3 && text.charAt(open) == '{' && text.endsWith("}")
        ? text.substring(open + 1, text.length() - 1)
        : null;
  }

  /** As {@link #keyIn}; and {@code {=}} or {@code =} stands for the port's own name. */
  static @Nullable String keyOfPort(String port, String value, boolean version3) {
    String key = value.equals("=") ? value : keyIn(value, version3);
    return "=".equals(key) ? port : key;
  }
}
