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
import java.util.TreeSet;

/**
 * What one record holds: the union of a message's layouts in several distributions.
 *
 * @param fields by their own names; where a further distribution gives a field another type, that
 *     variant has the distribution's name at its end
 * @param shorter for each distribution that added fields, how many fields there were before it
 */
record RecordShape(Map<String, Field> fields, List<Constant> constants, Set<Integer> shorter) {
  /**
   * The order in which distributions contribute to a record. A new distribution goes last, so that
   * it renames no component and changes no constant.
   */
  static final List<Distro> PRECEDENCE =
      List.of(Distro.JAZZY, Distro.HUMBLE, Distro.KILTED, Distro.LYRICAL);

  /** Unites layouts, given in that order. The first decides order, defaults and constants. */
  static RecordShape unite(Map<Distro, MessageLayout> layouts) {
    Map<String, Field> fields = new LinkedHashMap<>();
    Map<String, Constant> constants = new LinkedHashMap<>();
    Set<String> seen = new HashSet<>();
    Set<Integer> sizes = new TreeSet<>();
    layouts.forEach(
        (distro, layout) -> {
          layout.constants().forEach(constant -> constants.putIfAbsent(constant.name(), constant));
          for (Field field : layout.fields()) {
            if (seen.add(form(field.type()) + " " + field.name())) {
              boolean taken = fields.containsKey(field.name());
              fields.put(taken ? field.name() + "_" + distro.id() : field.name(), field);
            }
          }
          sizes.add(fields.size());
        });
    sizes.remove(fields.size());
    return new RecordShape(fields, List.copyOf(constants.values()), sizes);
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
