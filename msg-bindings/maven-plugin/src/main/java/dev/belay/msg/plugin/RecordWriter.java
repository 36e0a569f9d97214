package dev.belay.msg.plugin;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.belay.msg.ArrayType;
import dev.belay.msg.Constant;
import dev.belay.msg.Field;
import dev.belay.msg.FieldType;
import dev.belay.msg.Primitive;
import dev.belay.msg.RecordType;
import dev.belay.msg.TypedMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** Writes the record for one message, with its builder. */
final class RecordWriter {
  private record Component(Field field, String name, TypeName type) {}

  private final String rosName;
  private final RecordShape shape;
  private final ClassName self;
  private final ClassName builder;
  private final JavaTypes types;
  private final JavaNames names = new JavaNames();
  private final List<Component> components = new ArrayList<>();

  RecordWriter(String rosName, RecordShape shape, ClassName self, JavaTypes types) {
    this.rosName = rosName;
    this.shape = shape;
    this.self = self;
    this.builder = self.nestedClass("Builder");
    this.types = types;
    for (Map.Entry<String, Field> entry : shape.fields().entrySet()) {
      Field field = entry.getValue();
      String name = names.claim(JavaNames.camelCase(entry.getKey()));
      components.add(new Component(field, name, types.of(field.type())));
    }
  }

  TypeSpec write() {
    TypeSpec.Builder spec =
        TypeSpec.recordBuilder(self)
            .addModifiers(PUBLIC)
            .addJavadoc(javadoc())
            .addSuperinterface(TypedMessage.class)
            .recordConstructor(constructor());
    shape.shorter().forEach(count -> spec.addMethod(constructorOfFirst(count)));
    for (Constant constant : shape.constants()) {
      String name = names.claim(constant.name());
      spec.addField(
          FieldSpec.builder(types.of(constant.type()), name, PUBLIC, STATIC, FINAL)
              .initializer(types.literal(constant.type(), constant.value()))
              .build());
    }
    TypeName type = ParameterizedTypeName.get(ClassName.get(RecordType.class), self);
    spec.addField(
            FieldSpec.builder(type, "TYPE", PUBLIC, STATIC, FINAL).initializer(type()).build())
        .addMethod(
            method("builder", builder, "return new $T(TYPE.defaults())", builder)
                .addModifiers(STATIC)
                .addJavadoc("A builder that starts from the definition's defaults.\n")
                .build())
        .addMethod(
            method("toBuilder", builder, "return new $T(this)", builder)
                .addJavadoc("A builder that starts from this value.\n")
                .build())
        .addMethod(method("type", type, "return TYPE").addAnnotation(Override.class).build());
    for (Component component : components) {
      if (component.field.type() instanceof ArrayType array && isOctet(array.element())) {
        spec.addMethod(bytesAccessor(component, (Primitive) array.element()));
      }
    }
    return spec.addType(builder()).build();
  }

  private CodeBlock javadoc() {
    CodeBlock.Builder doc = CodeBlock.builder().add("The ROS 2 message {@code $L}.\n", rosName);
    if (!components.isEmpty()) {
      doc.add("\n");
    }
    for (Component c : components) {
      doc.add("@param $L {@code $L $L}\n", c.name, c.field.type(), c.field.name());
    }
    return doc.build();
  }

  private MethodSpec constructor() {
    MethodSpec.Builder constructor = MethodSpec.compactConstructorBuilder().addModifiers(PUBLIC);
    for (Component c : components) {
      constructor.addParameter(c.type, c.name);
      if (c.field.type() instanceof ArrayType) {
        constructor.addStatement("$1L = $2T.copyOf($1L)", c.name, RecordType.class);
      } else if (!c.type.isPrimitive()) {
        constructor.addStatement("$1T.requireNonNull($2L, $2S)", Objects.class, c.name);
      }
    }
    return constructor.build();
  }

  /** Code for one distribution need not give the fields that only later ones have. */
  private MethodSpec constructorOfFirst(int count) {
    List<Component> given = components.subList(0, count);
    MethodSpec.Builder constructor =
        MethodSpec.constructorBuilder()
            .addModifiers(PUBLIC)
            .addJavadoc("With defaults for the fields that only other distributions have.\n");
    given.forEach(c -> constructor.addParameter(c.type, c.name));
    CodeBlock arguments =
        join(
            c ->
                given.contains(c)
                    ? CodeBlock.of("$L", c.name)
                    : types.literal(c.field.type(), c.field.defaultValue()));
    return constructor.addStatement("this($L)", arguments).build();
  }

  private CodeBlock type() {
    CodeBlock defaults = join(c -> types.literal(c.field.type(), c.field.defaultValue()));
    CodeBlock.Builder code =
        CodeBlock.builder()
            .add(
                "new $1T<>($2S, $3T.class,$Wnew $3T($4L)",
                RecordType.class,
                rosName,
                self,
                defaults);
    components.forEach(c -> code.add(",$W$S", c.field.name()));
    return code.add(")").build();
  }

  private MethodSpec bytesAccessor(Component component, Primitive element) {
    return method(
            names.claim(component.name + "AsBytes"),
            ArrayTypeName.of(TypeName.BYTE),
            "return $T.toBytes($T.$L, $L)",
            RecordType.class,
            Primitive.class,
            element.name(),
            component.name)
        .addJavadoc("A copy of {@code $L} as bytes.\n", component.name)
        .build();
  }

  private TypeSpec builder() {
    TypeSpec.Builder spec =
        TypeSpec.classBuilder(builder)
            .addModifiers(PUBLIC, STATIC, FINAL)
            .addJavadoc("Builds a {@link $T}.\n", self);
    MethodSpec.Builder constructor =
        MethodSpec.constructorBuilder().addModifiers(PRIVATE).addParameter(self, "start");
    for (Component c : components) {
      spec.addField(c.type, c.name, PRIVATE);
      constructor.addStatement("this.$1L = start.$1L()", c.name);
      if (c.field.type() == Primitive.FLOAT32) {
        // It takes a double, so that callers need no cast on a literal.
        CodeBlock narrowed =
            CodeBlock.of("($T) $T.FLOAT32.convert(value)", Float.class, Primitive.class);
        spec.addMethod(setter(c, TypeName.DOUBLE, narrowed).build());
      } else {
        spec.addMethod(setter(c, c.type, CodeBlock.of("value")).build());
      }
      if (c.field.type() instanceof ArrayType array) {
        spec.addMethod(arraySetter(c, array.element()));
      }
    }
    return spec.addMethod(constructor.build())
        .addMethod(
            method("build", self, "return new $T($L)", self, join(c -> CodeBlock.of("$L", c.name)))
                .build())
        .build();
  }

  private MethodSpec arraySetter(Component component, FieldType element) {
    CodeBlock list =
        element instanceof Primitive primitive
            ? JavaTypes.packed(primitive, CodeBlock.of("value"))
            : CodeBlock.of("$T.of(value)", List.class);
    TypeName item = isOctet(element) ? TypeName.BYTE : types.of(element);
    return setter(component, ArrayTypeName.of(item), list).varargs(!isOctet(element)).build();
  }

  private MethodSpec.Builder setter(Component component, TypeName parameter, CodeBlock value) {
    return method(component.name, builder, "this.$L = $L", component.name, value)
        .addParameter(parameter, "value")
        .addStatement("return this");
  }

  private static MethodSpec.Builder method(
      String name, TypeName returns, String statement, Object... arguments) {
    return MethodSpec.methodBuilder(name)
        .addModifiers(PUBLIC)
        .returns(returns)
        .addStatement(statement, arguments);
  }

  private CodeBlock join(Function<Component, CodeBlock> each) {
    return components.stream().map(each).collect(CodeBlock.joining(",$W"));
  }

  private static boolean isOctet(FieldType type) {
    return type instanceof Primitive p && p.isOctet();
  }
}
