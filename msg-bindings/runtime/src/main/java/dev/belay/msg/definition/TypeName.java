package dev.belay.msg.definition;

import dev.belay.msg.text.Wording;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A type's full name.
 *
 * @param kind {@code msg}, {@code srv} or {@code action}
 * @param type such as {@code Spin} or {@code Spin_Goal}
 */
public record TypeName(String pkg, String kind, String type) {
  private static final Pattern NAME =
      Pattern.compile(
          "/?([A-Za-z]\\w*+)/(?:(msg|srv|action)/)?([A-Za-z]\\w*+)(?:\\.(msg|srv|action))?");

  /** Reads {@code pkg/kind/T}, {@code pkg/T} and their C++ spellings with {@code ::}. */
  public static TypeName parse(String text, String usualKind) {
    Matcher name = NAME.matcher(text.strip().replace("::", "/"));
    if (!name.matches()) {
      throw new InterfaceException(
          Wording.quote(text) + " is not a type name such as my_package/" + usualKind + "/MyType");
    }
    String type = name.group(3);
    String kind = name.group(2) != null ? name.group(2) : name.group(4);
    if (kind == null) {
      if (type.matches(".*_(Goal|Result|Feedback|FeedbackMessage|(SendGoal|GetResult).*)")) {
        kind = "action";
      } else {
        kind = type.endsWith("_Request") || type.endsWith("_Response") ? "srv" : usualKind;
      }
    }
    return new TypeName(name.group(1), kind, type);
  }

  /** The type whose file defines this one: {@code Spin} for {@code Spin_Goal}. */
  public TypeName owner() {
    int suffix = kind.equals("msg") ? -1 : type.indexOf('_');
    return suffix < 0 ? this : new TypeName(pkg, kind, type.substring(0, suffix));
  }

  /** Where the definition lies in its package's folder. */
  public String file() {
    return kind + "/" + type + "." + kind;
  }

  @Override
  public String toString() {
    return pkg + "/" + kind + "/" + type;
  }
}
