package dev.belay.msg.plugin;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.belay.msg.ArrayType;
import dev.belay.msg.FieldType;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.Primitive;
import dev.belay.msg.RecordType;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/**
 * Java types and expressions for ROS types and values.
 *
 * @param records gives the record for a message's name
 */
record JavaTypes(Function<String, ClassName> records) {
  TypeName of(FieldType type) {
    if (type instanceof Primitive primitive) {
      return ClassName.get(primitive.javaType()).unbox();
    }
    if (type instanceof ArrayType array) {
      return ParameterizedTypeName.get(ClassName.get(List.class), of(array.element()).box());
    }
    return type instanceof MessageLayout layout
        ? records.apply(layout.name())
        : ClassName.get(String.class);
  }

  /** An expression for a default or a constant. */
  CodeBlock literal(FieldType type, Object value) {
    if (type instanceof ArrayType array) {
      return list(array.element(), (List<?>) value);
    }
    if (type instanceof MessageLayout) {
      return CodeBlock.of("$T.TYPE.defaults()", of(type));
    }
    if (value instanceof String) {
      return CodeBlock.of("$S", value);
    }
    if (value instanceof Float || value instanceof Double) {
      double number = ((Number) value).doubleValue();
      if (Double.isFinite(number)) {
        return CodeBlock.of(value instanceof Float ? "$Lf" : "$L", value.toString());
      }
      String name =
          Double.isNaN(number) ? "NaN" : (number > 0 ? "POSITIVE" : "NEGATIVE") + "_INFINITY";
      return CodeBlock.of("$T.$L", value.getClass(), name);
    }
    return of(type).equals(TypeName.LONG)
        ? CodeBlock.of("$LL", Long.toString(((Number) value).longValue()))
        : CodeBlock.of("$L", value.toString());
  }

  private CodeBlock list(FieldType element, List<?> values) {
    if (values.isEmpty()) {
      return CodeBlock.of("$T.of()", List.class);
    }
    if (values.stream().allMatch(element.zero()::equals)) {
      return element instanceof Primitive primitive
          ? packed(primitive, CodeBlock.of("new $T[$L]", of(element), values.size()))
          : CodeBlock.of(
              "$T.nCopies($L, $L)",
              Collections.class,
              values.size(),
              literal(element, element.zero()));
    }
    CodeBlock items =
        values.stream().map(v -> literal(element, v)).collect(CodeBlock.joining(", "));
    return CodeBlock.of("$T.of($L)", List.class, items);
  }

  /** An expression that turns a Java array of primitives into an unboxed list. */
  static CodeBlock packed(Primitive element, CodeBlock array) {
    // A record holds a uint64 as the long with the same bits.
    Primitive held = element == Primitive.UINT64 ? Primitive.INT64 : element;
    return CodeBlock.of(
        "$T.listOf($T.$L, $L)", RecordType.class, Primitive.class, held.name(), array);
  }
}
