package dev.belay.msg;

import dev.belay.msg.definition.Definition;
import dev.belay.msg.definition.InterfaceException;
import dev.belay.msg.definition.TypeName;
import dev.belay.msg.text.Wording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the text of a definition into one layout for each of its sections. */
final class DefinitionParser {
  private static final Pattern TYPE =
      Pattern.compile("([\\w/]++)(?:<=(\\d{1,9}))?(\\[(?:(<=)?(\\d{1,9}))?])?");
  private static final Pattern MEMBER =
      Pattern.compile(
          "(\\S++)\\s++([A-Za-z]\\w*+)(?:\\s*+(=)\\s*+(.*+)|\\s++(.*+))?", Pattern.DOTALL);
  private static final Map<String, List<String>> SUFFIXES =
      Map.of(
          "msg", List.of(""),
          "srv", List.of("_Request", "_Response"),
          "action", List.of("_Goal", "_Result", "_Feedback"));
  private static final Map<String, String> FROM_ROS_1 =
      Map.of(
          "time", "builtin_interfaces/Time",
          "duration", "builtin_interfaces/Duration");

  private final Definition definition;
  private final Function<TypeName, MessageLayout> resolver;
  private final Map<String, Primitive> primitives = new HashMap<>();
  private final List<Field> fields = new ArrayList<>();
  private final List<Constant> constants = new ArrayList<>();
  private final Set<String> names = new HashSet<>();
  private long fixedSize;

  DefinitionParser(Definition definition, Function<TypeName, MessageLayout> resolver) {
    this.definition = definition;
    this.resolver = resolver;
    for (Primitive primitive : Primitive.values()) {
      primitives.put(primitive.toString(), primitive);
    }
  }

  List<MessageLayout> parse() {
    String kind = definition.name().kind();
    List<String> suffixes = SUFFIXES.getOrDefault(kind, List.of(""));
    List<MessageLayout> sections = new ArrayList<>();
    String separators = "a ." + kind + " file has " + (suffixes.size() - 1) + " \"---\" lines";
    int number = 0;
    for (String raw : definition.text().lines().toList()) {
      number++;
      String line = Literals.withoutComment(raw).strip();
      try {
        if (line.equals("---")) {
          if (sections.size() + 1 == suffixes.size()) {
            throw new InterfaceException(separators + ", and this is one more");
          }
          sections.add(endSection(suffixes.get(sections.size())));
        } else if (!line.isEmpty()) {
          member(line);
        }
      } catch (FieldException | InterfaceException e) {
        if (e.getCause() != null) {
          throw e; // It already names the file at fault.
        }
        throw new InterfaceException(definition.origin() + ":" + number + ": " + e.getMessage(), e);
      }
    }
    if (sections.size() + 1 != suffixes.size()) {
      throw new InterfaceException(
          definition.origin() + ": " + separators + ", not " + sections.size());
    }
    sections.add(endSection(suffixes.get(sections.size())));
    return sections;
  }

  private MessageLayout endSection(String suffix) {
    MessageLayout layout = new MessageLayout(definition.name() + suffix, fields, constants);
    fields.clear();
    constants.clear();
    names.clear();
    fixedSize = 0;
    return layout;
  }

  private void member(String line) {
    Matcher member = MEMBER.matcher(line);
    if (!member.matches()) {
      throw new InterfaceException("expected a type and a name, not " + Wording.quote(line));
    }
    FieldType type = type(member.group(1));
    String name = member.group(2);
    if (!names.add(name)) {
      throw new InterfaceException(Wording.quote(name) + " is defined twice");
    }
    if (member.group(3) != null) {
      if (!(type instanceof Primitive || type instanceof StringType)) {
        throw new InterfaceException("a constant is a number, a bool or a string, not " + type);
      }
      constants.add(new Constant(name, type, Literals.parse(type, member.group(4))));
      return;
    }
    fixedSize += MessageLayout.minSize(type);
    if (fixedSize > MessageLayout.MAX_FIXED_SIZE) {
      throw new InterfaceException("the message's fixed part is larger than the limit of 16 MB");
    }
    String literal = member.group(5);
    fields.add(
        new Field(name, type, literal == null ? type.zero() : Literals.parse(type, literal)));
  }

  private FieldType type(String text) {
    Matcher type = TYPE.matcher(text);
    if (!type.matches()) {
      throw new InterfaceException(Wording.quote(text) + " is not a type");
    }
    FieldType element = element(type.group(1), type.group(2));
    if (type.group(3) == null) {
      return element;
    }
    boolean fixed = type.group(4) == null && type.group(5) != null;
    return new ArrayType(element, fixed, bound(type.group(5)));
  }

  private FieldType element(String name, @Nullable String bound) {
    if (name.equals("string") || name.equals("wstring")) {
      return new StringType(name.equals("wstring"), bound(bound));
    }
    if (bound != null) {
      throw new InterfaceException("only a string takes a bound; for a sequence, write [<=N]");
    }
    Primitive primitive = primitives.get(name);
    if (primitive != null) {
      return primitive;
    }
    boolean local = name.indexOf('/') < 0;
    if (local && !Character.isUpperCase(name.charAt(0))) {
      String hint =
          FROM_ROS_1.containsKey(name)
              ? "; ROS 2 calls it " + FROM_ROS_1.get(name)
              : Wording.suggestion(name, primitives.keySet());
      throw new InterfaceException("unknown type " + Wording.quote(name) + hint);
    }
    TypeName nested = TypeName.parse(local ? definition.name().pkg() + "/" + name : name, "msg");
    MessageLayout layout = resolver.apply(nested);
    if (layout.depth >= MessageLayout.MAX_DEPTH) {
      throw tooDeep();
    }
    return layout;
  }

  static InterfaceException tooDeep() {
    return new InterfaceException(
        "messages are nested deeper than the limit of " + MessageLayout.MAX_DEPTH);
  }

  private static int bound(@Nullable String digits) {
    int bound = digits == null ? Integer.MAX_VALUE : Integer.parseInt(digits);
    if (bound == 0) {
      throw new InterfaceException("a size or bound must be at least 1");
    }
    return bound;
  }
}
