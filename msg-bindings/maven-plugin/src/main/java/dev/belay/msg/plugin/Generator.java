package dev.belay.msg.plugin;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.belay.msg.ActionType;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.ServiceType;
import dev.belay.msg.definition.InterfaceException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Generates the sources for some types, and for the messages in them that have no record yet. */
final class Generator {
  static final String STANDARD_PACKAGE = "dev.belay.interfaces";

  private final List<Interfaces> distros;
  private final String javaPackage;
  private final Predicate<ClassName> onClassPath;
  private final JavaTypes types = new JavaTypes(this::recordFor);
  private final Map<String, ClassName> classes = new HashMap<>();
  private final Queue<String> pending = new ArrayDeque<>();
  private final Set<String> packages = new TreeSet<>();

  /** Takes the definitions of each distribution to be served, in their order of precedence. */
  Generator(List<Interfaces> distros, String javaPackage, Predicate<ClassName> onClassPath) {
    this.distros = distros;
    this.javaPackage = javaPackage;
    this.onClassPath = onClassPath;
  }

  /** Asks for a package ({@code pkg}) or for one type ({@code pkg/msg/T} or {@code pkg/T}). */
  void request(String name) {
    String pkg = JavaNames.packageOf(name + "/");
    List<String> matches =
        distros.stream()
            .flatMap(interfaces -> interfaces.types(pkg).stream())
            .filter(
                t ->
                    name.equals(pkg)
                        || name.equals(t)
                        || name.equals(t.replaceFirst("/\\w+/", "/")))
            .toList();
    if (matches.isEmpty()) {
      if (name.equals(pkg)) {
        throw new IllegalArgumentException(
            "found no .msg, .srv or .action file of the package \"" + pkg + "\"");
      }
      // The lookup knows why it fails, and what was probably meant.
      String part = distros.get(0).message(name).name();
      throw new IllegalArgumentException("name a whole message, service or action, not " + part);
    }
    matches.forEach(this::schedule);
  }

  /** The text of each source file, by its path under the source root. */
  Map<String, String> sources() {
    Map<String, String> sources = new TreeMap<>();
    for (String name; (name = pending.poll()) != null; ) {
      ClassName self = recordFor(name);
      JavaFile file =
          JavaFile.builder(self.packageName(), write(name, self))
              .addFileComment("Generated from $L. Do not edit.", name)
              .build();
      sources.put(self.canonicalName().replace('.', '/') + ".java", ascii(file.toString()));
    }
    return sources;
  }

  /**
   * The definitions that the generated records need at run time, by resource name: those of {@code
   * ownPackages}, and of any other package that Belay does not bundle. Call after {@link #sources}.
   */
  Map<String, String> resources(Set<String> ownPackages) {
    List<Interfaces> bundled = Arrays.stream(Distro.values()).map(Interfaces::bundled).toList();
    Map<String, String> resources = new TreeMap<>();
    for (String pkg : packages) {
      if (ownPackages.contains(pkg) || bundled.stream().allMatch(b -> b.types(pkg).isEmpty())) {
        resources.put(Interfaces.resourceName(pkg), distros.get(0).export(pkg));
      }
    }
    return resources;
  }

  /** Escapes other characters, so that a project's source encoding cannot change a default. */
  private static String ascii(String source) {
    StringBuilder escaped = new StringBuilder();
    source
        .chars()
        .forEach(c -> escaped.append(c < 128 ? Character.toString(c) : "\\u%04x".formatted(c)));
    return escaped.toString();
  }

  private ClassName recordFor(String name) {
    ClassName known = classes.get(name);
    if (known != null) {
      return known;
    }
    for (String root : List.of(javaPackage, STANDARD_PACKAGE)) {
      ClassName existing = className(root, name);
      if (onClassPath.test(existing)) {
        return existing;
      }
    }
    return schedule(name);
  }

  private ClassName schedule(String name) {
    ClassName self = classes.get(name);
    if (self == null) {
      self = className(javaPackage, name);
      classes.put(name, self);
      pending.add(name);
      packages.add(JavaNames.packageOf(name));
    }
    return self;
  }

  /** Where types of one package share a name, an action keeps it, and else a service. */
  private ClassName className(String root, String name) {
    ClassName plain = JavaNames.className(root, name);
    String pkg = JavaNames.packageOf(name);
    List<String> siblings = distros.stream().flatMap(d -> d.types(pkg).stream()).toList();
    boolean action = siblings.contains(pkg + "/action/" + plain.simpleName());
    boolean service = siblings.contains(pkg + "/srv/" + plain.simpleName());
    if (name.contains("/msg/") && (action || service)) {
      return plain.peerClass(plain.simpleName() + "Msg");
    }
    return name.contains("/srv/") && action ? plain.peerClass(plain.simpleName() + "Srv") : plain;
  }

  private TypeSpec write(String name, ClassName self) {
    if (name.contains("/srv/")) {
      return container(name, self, ServiceType.class, List.of("Request", "Response"));
    }
    if (name.contains("/action/")) {
      return container(name, self, ActionType.class, List.of("Goal", "Feedback", "Result"));
    }
    return writeRecord(name, "", self);
  }

  private TypeSpec container(String name, ClassName self, Class<?> kind, List<String> parts) {
    TypeSpec.Builder spec =
        TypeSpec.classBuilder(self)
            .addModifiers(PUBLIC, FINAL)
            .addJavadoc("The ROS 2 type {@code $L}.\n", name)
            .addMethod(MethodSpec.constructorBuilder().addModifiers(PRIVATE).build());
    CodeBlock.Builder initializer = CodeBlock.builder().add("new $T<>($S", kind, name);
    TypeName[] records = new TypeName[parts.size()];
    for (int i = 0; i < records.length; i++) {
      String part = parts.get(i);
      ClassName nested = self.nestedClass(part.equals(self.simpleName()) ? part + "_" : part);
      spec.addType(writeRecord(name, "_" + part, nested));
      initializer.add(", $T.TYPE", nested);
      records[i] = nested;
    }
    TypeName type = ParameterizedTypeName.get(ClassName.get(kind), records);
    return spec.addField(
            FieldSpec.builder(type, "TYPE", PUBLIC, STATIC, FINAL)
                .initializer(initializer.add(")").build())
                .build())
        .build();
  }

  private TypeSpec writeRecord(String name, String suffix, ClassName self) {
    Map<Distro, MessageLayout> layouts = new LinkedHashMap<>();
    List<InterfaceException> faults = new ArrayList<>();
    for (Interfaces interfaces : distros) {
      try {
        layouts.put(Objects.requireNonNull(interfaces.distro()), interfaces.message(name + suffix));
      } catch (InterfaceException e) {
        // A distribution may lack the type, or one inside it.
        faults.add(e);
      }
    }
    if (layouts.isEmpty()) {
      throw faults.get(0);
    }
    return new RecordWriter(name + suffix, RecordShape.unite(layouts), self, types).write();
  }
}
