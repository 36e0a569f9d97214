package dev.belay.rcljava.mapping;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Makes subclasses of generated classes whose new instances hold only nulls and primitives.
 *
 * <p>To receive a message, rcljava makes an instance and converts it to C as a buffer. That
 * conversion leaks native memory for each nested message, but skips nulls. Since the native code
 * calls the constructor itself, only a subclass can empty the instance in time.
 */
public final class Hollow {
  private static final String EMPTIER = "emptier";

  private Hollow() {}

  /** A new subclass of a public class, or the class itself on a revision that makes it final. */
  public static Class<?> subclassOf(Class<?> generated) {
    if (Modifier.isFinal(generated.getModifiers())) {
      return generated;
    }
    List<Field> references =
        Arrays.stream(generated.getDeclaredFields())
            .filter(field -> !Modifier.isStatic(field.getModifiers()))
            .filter(field -> !field.getType().isPrimitive())
            .toList();
    references.forEach(field -> field.setAccessible(true));
    Consumer<Object> emptier = instance -> references.forEach(field -> clear(field, instance));
    Class<?> subclass = new Definer(generated).define();
    try {
      subclass.getField(EMPTIER).set(null, emptier);
    } catch (ReflectiveOperationException e) {
      throw new MappingException("cannot extend " + generated.getName(), e);
    }
    return subclass;
  }

  private static void clear(Field field, Object instance) {
    try {
      field.set(instance, null);
    } catch (IllegalAccessException e) {
      throw new MappingException("cannot empty " + field, e);
    }
  }

  private static final class Definer extends ClassLoader {
    private final String base;

    Definer(Class<?> generated) {
      super(generated.getClassLoader());
      base = Type.getInternalName(generated);
    }

    /** The constructor is {@code super(); emptier.accept(this);}. */
    Class<?> define() {
      String name = base + "$Hollow";
      String consumer = Type.getDescriptor(Consumer.class);
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC, name, null, base, null);
      writer.visitField(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, EMPTIER, consumer, null, null);
      MethodVisitor code = writer.visitMethod(Opcodes.ACC_PUBLIC, "<init>", "()V", null, null);
      code.visitVarInsn(Opcodes.ALOAD, 0);
      code.visitMethodInsn(Opcodes.INVOKESPECIAL, base, "<init>", "()V", false);
      code.visitFieldInsn(Opcodes.GETSTATIC, name, EMPTIER, consumer);
      code.visitVarInsn(Opcodes.ALOAD, 0);
      code.visitMethodInsn(
          Opcodes.INVOKEINTERFACE,
          Type.getInternalName(Consumer.class),
          "accept",
          "(Ljava/lang/Object;)V",
          true);
      code.visitInsn(Opcodes.RETURN);
      code.visitMaxs(0, 0);
      byte[] bytes = writer.toByteArray();
      return defineClass(null, bytes, 0, bytes.length);
    }
  }
}
