package dev.belay.msg.plugin;

import dev.belay.msg.ArrayType;
import dev.belay.msg.Constant;
import dev.belay.msg.Field;
import dev.belay.msg.FieldType;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.Primitive;
import dev.belay.msg.StringType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * What one record holds: the union of a message's layouts in several distributions.
 *
 * @param omitted the fields that no one Java type can stand for
 */
record RecordShape(String name, List<Field> fields, List<Constant> constants, Set<String> omitted) {
  /** Unites layouts, given newest first. The newest decides order, defaults and constants. */
  static RecordShape unite(List<MessageLayout> layouts) {
    Map<String, Field> fields = new LinkedHashMap<>();
    Map<String, Constant> constants = new LinkedHashMap<>();
    Set<String> omitted = new TreeSet<>();
    for (MessageLayout layout : layouts) {
      layout.constants().forEach(constant -> constants.putIfAbsent(constant.name(), constant));
      for (Field field : layout.fields()) {
        Field newer = fields.putIfAbsent(field.name(), field);
        if (newer != null && !javaForm(newer.type()).equals(javaForm(field.type()))) {
          omitted.add(field.name());
        }
      }
    }
    fields.keySet().removeAll(omitted);
    return new RecordShape(
        layouts.get(0).name(),
        List.copyOf(fields.values()),
        List.copyOf(constants.values()),
        omitted);
  }

  private static String javaForm(FieldType type) {
    if (type instanceof ArrayType array) {
      return javaForm(array.element()) + "[]";
    }
    if (type instanceof Primitive primitive) {
      return primitive.javaType().getName();
    }
    return type instanceof StringType ? "string" : type.toString();
  }
}
