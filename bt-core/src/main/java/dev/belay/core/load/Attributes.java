package dev.belay.core.load;

import dev.belay.core.text.Wording;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the names and values of a node's attributes mean. */
public final class Attributes {

  /** A node's label. */
  public static final String NAME = "name";

  /** The type, or the tree that a SubTree runs. */
  public static final String ID = "ID";

  /** Shares a parent's keys with its subtree. */
  public static final String AUTOREMAP = "_autoremap";

  /** The pre- and postconditions. */
  public static final List<String> CONDITIONS =
      List.of(
          "_failureIf",
          "_successIf",
          "_skipIf",
          "_while",
          "_onSuccess",
          "_onFailure",
          "_post",
          "_onHalted");

  /** The tags that stand for a kind of node, and so need an ID. */
  static final Set<String> KIND_TAGS =
      Set.of("Action", "Condition", "Control", "Decorator", "SubTree");

  /** The tags of ports in a model. */
  public static final Set<String> PORT_TAGS =
      Set.of("input_port", "output_port", "inout_port", "bidirectional_port");

  /** The words that make a name read like a condition's. */
  private static final Pattern CONDITION_WORDS =
      Pattern.compile(
          "(.* )?(\\w*if|unless|while|when|until|skip|guard|pre|post|(pre|post)?conditions?)( .*)?"
              + "|on(success|fail\\w*|halt\\w*|error| .*)");

  /** The start of a JSON object. No key starts like this. */
  private static final Pattern JSON_OBJECT =
      Pattern.compile("\\{\\s*+([\"']|\\w++\\s*+:[\\s{\\[\"'])");

  private Attributes() {}

  /** Other attributes, such as {@code _description} and {@code xmlns:x}, belong to editors. */
  public static boolean isPortName(String name) {
    return !name.isEmpty()
        && Character.isLetter(name.charAt(0))
        && name.indexOf(':') < 0
        && !name.equals(NAME)
        && !name.equals(ID)
        && !name.equals("xmlns");
  }

  /** Whether a name that starts with an underscore is no condition, but was likely meant as one. */
  public static boolean resemblesCondition(String name) {
    if (!name.startsWith("_") || CONDITIONS.contains(name)) {
      return false;
    }
    String words =
        name.replaceAll("(?<=[a-z])(?=[A-Z])|[-_.]++", " ").strip().toLowerCase(Locale.ROOT);
    return CONDITION_WORDS.matcher(words).matches()
        || Wording.nearest(name, CONDITIONS, name.length() > 7 ? 2 : name.length() > 5 ? 1 : 0)
            != null;
  }

  /**
   * The key in {@code {key}}, or null for a literal, JSON included. Version 3 also has {@code
   * ${key}}.
   */
  static @Nullable String keyIn(String value, boolean version3) {
    String text = value.strip();
    int open = version3 && text.startsWith("$") ? 1 : 0;
    return text.length() >= open + 3
            && text.charAt(open) == '{'
            && text.endsWith("}")
            && !JSON_OBJECT.matcher(text).lookingAt()
        ? text.substring(open + 1, text.length() - 1)
        : null;
  }

  /** As {@link #keyIn}; and {@code {=}} or {@code =} stands for the port's own name. */
  public static @Nullable String keyOfPort(String port, String value, boolean version3) {
    String key = value.equals("=") ? value : keyIn(value, version3);
    return "=".equals(key) ? port : key;
  }
}
