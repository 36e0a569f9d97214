package dev.belay.msg;

import dev.belay.msg.definition.Definition;
import dev.belay.msg.definition.InterfaceException;
import dev.belay.msg.definition.TypeName;
import dev.belay.msg.lookup.PackageFinder;
import dev.belay.msg.lookup.PackageSource;
import dev.belay.msg.text.Wording;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the layouts of ROS types. Thread-safe; each definition is read once.
 *
 * <p>A package is taken whole from the first place that has it: the install prefixes in order, the
 * class path (where the Maven plugin puts a user's own packages), then the bundled definitions of
 * the distribution.
 *
 * <p>Names may be written {@code pkg/msg/T}, {@code pkg/T} or {@code pkg::msg::T}. Lookups throw
 * {@link InterfaceException} for an unknown type or a faulty definition.
 */
public final class Interfaces {
  private final PackageFinder finder;

  /** Layouts by full name, and by each spelling that was asked for. */
  private final Map<String, MessageLayout> messages = new ConcurrentHashMap<>();

  private final Map<String, ServiceLayout> services = new ConcurrentHashMap<>();
  private final Map<String, ActionLayout> actions = new ConcurrentHashMap<>();

  // Guarded by this.
  private final Map<String, PackageSource> packages = new HashMap<>();
  private final Set<TypeName> loaded = new LinkedHashSet<>();
  private final Set<TypeName> loading = new LinkedHashSet<>();

  private Interfaces(PackageFinder finder) {
    this.finder = finder;
  }

  /**
   * Looks in install prefixes (folders with {@code share/<package>} in them, or a colcon {@code
   * install} folder), then on the class path, then in the bundled definitions of {@code distro}.
   */
  public static Interfaces of(List<Path> prefixes, @Nullable Distro distro) {
    ClassLoader loader =
        Objects.requireNonNullElse(
            Thread.currentThread().getContextClassLoader(), Interfaces.class.getClassLoader());
    List<Path> absolute = prefixes.stream().map(Path::toAbsolutePath).distinct().toList();
    return new Interfaces(
        new PackageFinder(Map.of(), absolute, loader, distro == null ? null : distro.id()));
  }

  /** Looks on the class path, then in the bundled definitions of {@code distro}. */
  public static Interfaces bundled(Distro distro) {
    return of(List.of(), distro);
  }

  /**
   * Chooses definitions for a real ROS graph: {@code prefixes}, then {@code AMENT_PREFIX_PATH},
   * then the bundled set for {@code distro}, or else for {@code ROS_DISTRO}, or else for the
   * distribution whose Nav2 the prefixes hold. With none of those, only packages that are the same
   * in every bundled distribution are taken from the bundle.
   *
   * @throws InterfaceException if none of these is given, since a guessed layout could move a robot
   *     to a wrong place; if another distribution than {@code distro} is sourced; or if one of
   *     {@code prefixes} is not an install prefix
   */
  public static Interfaces resolve(
      List<Path> prefixes, @Nullable Distro distro, Map<String, String> environment) {
    return resolve(prefixes, distro, environment, null);
  }

  /**
   * As {@link #resolve(List, Distro, Map)}, for work that reaches no real robot: where nothing
   * tells the distribution, the bundled set for {@code fallback} is searched last.
   */
  public static Interfaces resolve(
      List<Path> prefixes,
      @Nullable Distro distro,
      Map<String, String> environment,
      @Nullable Distro fallback) {
    prefixes.forEach(Interfaces::checkPrefix);
    List<Path> all = new ArrayList<>(prefixes);
    for (String entry :
        environment.getOrDefault("AMENT_PREFIX_PATH", "").split(File.pathSeparator, -1)) {
      if (!entry.isBlank() && Files.isDirectory(Path.of(entry))) {
        all.add(Path.of(entry));
      }
    }
    String named = environment.getOrDefault("ROS_DISTRO", "");
    Distro sourced = all.size() > prefixes.size() ? Distro.find(named).orElse(null) : null;
    if (distro != null && sourced != null && distro != sourced) {
      throw new InterfaceException(
          "--distro is %s, but ROS 2 %s is sourced, and its layouts would come first: drop --distro, or unset AMENT_PREFIX_PATH"
              .formatted(distro.id(), sourced.id()));
    }
    Distro chosen = distro != null ? distro : Distro.find(named).orElse(null);
    if (chosen != null) {
      return of(all, chosen);
    }
    if (!all.isEmpty()) {
      List<Distro> fitting = Stream.of(Distro.values()).filter(d -> hasNav2Of(d, all)).toList();
      boolean tellsNothing = fitting.size() > 1 && named.isBlank();
      return of(all, fitting.size() == 1 ? fitting.get(0) : tellsNothing ? fallback : null);
    }
    if (fallback == null && named.isBlank()) {
      throw new InterfaceException(
          "message layouts differ between ROS 2 distributions, and none is named: give --distro "
              + PackageFinder.CHOICES
              + " (or set ROS_DISTRO), source the robot's ROS installation, or give --interfaces PREFIX");
    }
    return bundled(fallback != null ? fallback : Distro.parse(named));
  }

  /**
   * Whether the prefixes have this distribution's Nav2, or none. Each distribution changed this
   * action.
   */
  private static boolean hasNav2Of(Distro distro, List<Path> prefixes) {
    String telltale = "nav2_msgs/action/NavigateThroughPoses";
    try {
      return of(prefixes, distro).action(telltale).equals(bundled(distro).action(telltale));
    } catch (InterfaceException lacksItsParts) {
      return false;
    }
  }

  private static void checkPrefix(Path prefix) {
    File[] children = prefix.toFile().listFiles();
    if (children == null) {
      throw new InterfaceException("the interface prefix " + prefix + " is not a readable folder");
    }
    for (File child : children) {
      if (child.getName().equals("share") || new File(child, "share/" + child.getName()).exists()) {
        return;
      }
    }
    throw new InterfaceException(
        prefix + " is not an install prefix: it should hold share/<package>/msg, srv or action");
  }

  /** The same places, with {@code loader} as the class path: for types in plugin jars. */
  public Interfaces withClassLoader(ClassLoader loader) {
    return new Interfaces(new PackageFinder(finder.folders(), prefixes(), loader, finder.distro()));
  }

  /**
   * The same places, but one package's source folder is searched first. That folder holds its
   * {@code msg}, {@code srv} and {@code action} folders.
   */
  public Interfaces withPackage(String pkg, Path folder) {
    Map<String, Path> folders = new HashMap<>(finder.folders());
    folders.put(pkg, folder);
    return new Interfaces(new PackageFinder(folders, prefixes(), finder.loader(), finder.distro()));
  }

  /** The prefixes that are searched, as absolute paths. */
  public List<Path> prefixes() {
    return finder.prefixes();
  }

  /** The distribution whose bundled definitions are searched, if any. */
  public @Nullable Distro distro() {
    String id = finder.distro();
    return id == null ? null : Distro.parse(id);
  }

  /**
   * A message: {@code pkg/msg/T}, or a part of a service or action, such as {@code
   * pkg/srv/T_Request}, {@code pkg/action/T_Goal} or {@code pkg/action/T_SendGoal_Request}.
   */
  public MessageLayout message(String name) {
    return lookUp(messages, name, "msg", "a message");
  }

  /**
   * A service: {@code pkg/srv/T}, {@code pkg/action/T_SendGoal} or {@code pkg/action/T_GetResult}.
   */
  public ServiceLayout service(String name) {
    return lookUp(services, name, "srv", "a service");
  }

  /** An action: {@code pkg/action/T}. */
  public ActionLayout action(String name) {
    return lookUp(actions, name, "action", "an action");
  }

  /** The {@linkplain MessageLayout#typeHash hash} of a message, a service, an action or a part. */
  public String typeHash(String name) {
    return TypeHash.described(TypeName.parse(name, "msg"), this).typeHash();
  }

  /** The full names of a package's messages, services and actions; empty if it is not found. */
  public synchronized List<String> types(String pkg) {
    return find(pkg).stream()
        .flatMap(source -> source.types().stream())
        .map(TypeName::toString)
        .toList();
  }

  /** The class path resource in which a package's definitions are looked for. */
  public static String resourceName(String pkg) {
    return PackageSource.Bundle.resourceName(pkg);
  }

  /** A package's definitions without their comments, as {@link #resourceName} should hold them. */
  public synchronized String export(String pkg) {
    PackageSource source = source(pkg, "");
    StringBuilder text = new StringBuilder();
    for (TypeName name : source.types()) {
      text.append(PackageSource.Bundle.MARK).append(name).append('\n');
      source.read(name).stream()
          .flatMap(definition -> definition.text().lines())
          .map(line -> Literals.withoutComment(line).strip())
          .filter(line -> !line.isEmpty())
          .forEach(line -> text.append(line).append('\n'));
    }
    return text.toString();
  }

  private <T> T lookUp(Map<String, T> cache, String text, String kind, String description) {
    T known = cache.get(text);
    if (known != null) {
      return known;
    }
    TypeName name = TypeName.parse(text, kind);
    load(name.owner());
    T layout = cache.get(name.toString());
    if (layout == null) {
      String hint = Wording.suggestion(name.toString(), cache.keySet());
      throw new InterfaceException(Wording.quote(text) + " is not " + description + hint);
    }
    cache.put(text, layout);
    return layout;
  }

  private synchronized void load(TypeName name) {
    if (loaded.contains(name)) {
      return;
    }
    if (loading.size() >= MessageLayout.MAX_DEPTH) {
      throw DefinitionParser.tooDeep();
    }
    if (!loading.add(name)) {
      throw new InterfaceException(name + " contains itself");
    }
    try {
      Function<TypeName, MessageLayout> resolver = nested -> message(nested.toString());
      List<MessageLayout> parts = new DefinitionParser(read(name), resolver).parse();
      switch (name.kind()) {
        case "srv" -> add(new ServiceLayout(name.toString(), parts.get(0), parts.get(1)));
        case "action" -> addAction(name.toString(), parts.get(0), parts.get(1), parts.get(2));
        default -> add(parts.get(0));
      }
      loaded.add(name);
    } finally {
      loading.remove(name);
    }
  }

  private Definition read(TypeName name) {
    String unknown = "unknown type " + Wording.quote(name.toString());
    PackageSource source = source(name.pkg(), unknown + ": ");
    return source
        .read(name)
        .orElseThrow(() -> new InterfaceException(unknown + explainMissing(name, source)));
  }

  private PackageSource source(String pkg, String errorPrefix) {
    return find(pkg)
        .orElseThrow(() -> new InterfaceException(errorPrefix + finder.explainMissing(pkg)));
  }

  private Optional<PackageSource> find(String pkg) {
    return Optional.ofNullable(packages.computeIfAbsent(pkg, p -> finder.find(p).orElse(null)));
  }

  private static String explainMissing(TypeName name, PackageSource source) {
    List<TypeName> types = source.types();
    for (TypeName other : types) {
      if (other.type().equals(name.type())) {
        return "; there is only \"" + other + "\"";
      }
    }
    List<String> sameKind =
        types.stream().filter(t -> t.kind().equals(name.kind())).map(TypeName::type).toList();
    return " in " + source.origin() + Wording.suggestion(name.type(), sameKind);
  }

  private void addAction(
      String name, MessageLayout goal, MessageLayout result, MessageLayout feedback) {
    Field id = Field.of("goal_id", message("unique_identifier_msgs/msg/UUID"));
    Field stamp = Field.of("stamp", message("builtin_interfaces/msg/Time"));
    ServiceLayout sendGoal =
        new ServiceLayout(
            name + "_SendGoal",
            MessageLayout.of(name + "_SendGoal_Request", id, Field.of("goal", goal)),
            MessageLayout.of(
                name + "_SendGoal_Response", Field.of("accepted", Primitive.BOOL), stamp));
    ServiceLayout getResult =
        new ServiceLayout(
            name + "_GetResult",
            MessageLayout.of(name + "_GetResult_Request", id),
            MessageLayout.of(
                name + "_GetResult_Response",
                Field.of("status", Primitive.INT8),
                Field.of("result", result)));
    MessageLayout feedbackMessage =
        MessageLayout.of(name + "_FeedbackMessage", id, Field.of("feedback", feedback));
    List.of(goal, result, feedback, feedbackMessage).forEach(this::add);
    add(sendGoal);
    add(getResult);
    actions.put(
        name, new ActionLayout(name, goal, result, feedback, sendGoal, getResult, feedbackMessage));
  }

  private void add(MessageLayout layout) {
    messages.put(layout.name(), layout);
  }

  private void add(ServiceLayout service) {
    add(service.request());
    add(service.response());
    services.put(service.name(), service);
  }
}
