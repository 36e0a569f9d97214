package dev.belay.msg.plugin;

import dev.belay.msg.ArrayType;
import dev.belay.msg.Constant;
import dev.belay.msg.Distro;
import dev.belay.msg.Field;
import dev.belay.msg.FieldType;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.Primitive;
import dev.belay.msg.StringType;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What one record holds: the union of a message's layouts in several distributions.
 *
 * @param fields by their own names; where an older distribution gives a field another type, that
 *     one has the distribution's name at its end
 */
record RecordShape(Map<String, Field> fields, List<Constant> constants) {
  /** Unites layouts, given newest first. The newest decides order, defaults and constants. */
  static RecordShape unite(Map<Distro, MessageLayout> layouts) {
    Map<String, Field> fields = new LinkedHashMap<>();
    Map<String, Constant> constants = new LinkedHashMap<>();
    Set<String> seen = new HashSet<>();
    layouts.forEach(
        (distro, layout) -> {
          layout.constants().forEach(constant -> constants.putIfAbsent(constant.name(), constant));
          for (Field field : layout.fields()) {
            if (seen.add(form(field.type()) + " " + field.name())) {
              boolean taken = fields.containsKey(field.name());
              fields.put(taken ? field.name() + "_" + distro.id() : field.name(), field);
            }
          }
        });
    return new RecordShape(fields, List.copyOf(constants.values()));
  }

  /** Equal for types that one component can stand for. Numbers are converted at run time. */
  private static String form(FieldType type) {
    if (type instanceof ArrayType array) {
      return form(array.element()) + "[]";
    }
    return type instanceof Primitive
        ? "number"
        : type instanceof StringType ? "text" : type.toString();
  }
}
