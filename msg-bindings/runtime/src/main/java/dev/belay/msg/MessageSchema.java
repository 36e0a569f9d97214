package dev.belay.msg;

import dev.belay.msg.definition.Definition;
import dev.belay.msg.definition.InterfaceException;
import dev.belay.msg.definition.TypeName;
import dev.belay.msg.text.Wording;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * A small message's layout as text, for a process that has no definition of it.
 *
 * @param type such as {@code std_msgs/msg/String}
 * @param definitions that type and each one inside it, by full name, written as in a {@code .msg}
 *     file
 */
public record MessageSchema(String type, Map<String, String> definitions) {
  private static final int MOST_TYPES = 32;

  /** Limited, since a layout allocates the zeros of each fixed array. */
  private static final int MOST_FIXED_ELEMENTS = 4_096;

  private static final Pattern FIXED_ARRAY = Pattern.compile("\\[(\\d{1,9})]");

  /** Refuses more than 32 types, or more than 4,096 elements in their fixed arrays. */
  public MessageSchema {
    definitions = Collections.unmodifiableMap(new TreeMap<>(definitions));
    long elements =
        definitions.values().stream()
            .flatMap(text -> FIXED_ARRAY.matcher(text).results())
            .mapToLong(size -> Long.parseLong(size.group(1)))
            .sum();
    if (definitions.size() > MOST_TYPES || elements > MOST_FIXED_ELEMENTS) {
      throw new IllegalArgumentException(
          "%s has more than %d types, or %d elements in fixed arrays"
              .formatted(Wording.quote(type), MOST_TYPES, MOST_FIXED_ELEMENTS));
    }
  }

  /** Leaves out constants and defaults, which are not on the wire. */
  public static MessageSchema of(MessageLayout layout) {
    Map<String, String> definitions = new HashMap<>();
    describe(layout, definitions);
    return new MessageSchema(layout.name(), definitions);
  }

  private static void describe(MessageLayout layout, Map<String, String> definitions) {
    if (!layout.name().contains("/msg/")) {
      throw new IllegalArgumentException(layout.name() + " is not a topic's type");
    }
    StringBuilder text = new StringBuilder();
    for (Field field : layout.fields()) {
      text.append(field.type()).append(' ').append(field.name()).append('\n');
      FieldType inner = field.type() instanceof ArrayType array ? array.element() : field.type();
      if (inner instanceof MessageLayout nested && !definitions.containsKey(nested.name())) {
        describe(nested, definitions);
      }
    }
    definitions.put(layout.name(), text.toString());
  }

  /**
   * Reads the definitions.
   *
   * @throws InterfaceException if one is missing or faulty
   */
  public MessageLayout layout() {
    return parse(TypeName.parse(type, "msg"), new HashMap<>(definitions), new HashMap<>());
  }

  private static MessageLayout parse(
      TypeName name, Map<String, String> unread, Map<TypeName, MessageLayout> parsed) {
    MessageLayout layout = parsed.get(name);
    if (layout == null) {
      String text = unread.remove(name.toString());
      if (text == null || !name.kind().equals("msg")) {
        throw new InterfaceException(name + " is not defined, or contains itself");
      }
      layout =
          new DefinitionParser(
                  new Definition(name, name.toString(), text),
                  nested -> parse(nested, unread, parsed))
              .parse()
              .get(0);
      parsed.put(name, layout);
    }
    return layout;
  }
}
