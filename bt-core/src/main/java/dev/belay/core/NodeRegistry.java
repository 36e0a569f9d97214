package dev.belay.core;

import dev.belay.core.load.Vocabulary;
import dev.belay.core.store.Converters;
import dev.belay.core.store.Scripts;
import dev.belay.core.store.Steps;
import dev.belay.core.text.Wording;
import dev.belay.core.value.Converter;
import dev.belay.core.value.FieldReader;
import dev.belay.core.value.ValueAdapter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The node types, conversions and script enums that trees may use. Fill it first; it can then load
 * any number of trees, from any thread.
 */
public final class NodeRegistry {
  /**
   * The service through which a registry finds the built-in nodes, since they are built on this
   * package as a user's are. An application provides a {@link NodePlugin} instead.
   */
  public interface BuiltIns {
    List<NodeType> version4();

    /** The types that only version 3 has, or that behave differently there. */
    List<NodeType> version3();

    /**
     * The types that BehaviorTree.CPP lacks. Editors must be told of them, and users' nodes may
     * have the same IDs.
     */
    List<NodeType> additions();
  }

  private final Map<String, NodeType> types = new ConcurrentHashMap<>();
  private final Map<String, NodeType> version3Types = new HashMap<>();
  private final Set<NodeType> additions;
  private final Map<String, Integer> scriptEnums = new ConcurrentHashMap<>();
  private final List<FieldReader> fieldReaders = new CopyOnWriteArrayList<>();

  final Converters converters = new Converters();

  /** A registry with the built-in nodes. */
  public NodeRegistry() {
    BuiltIns builtIns =
        ServiceLoader.load(BuiltIns.class, NodeRegistry.class.getClassLoader())
            .findFirst()
            .orElseThrow(
                () -> new IllegalStateException("the META-INF/services of belay-core are missing"));
    builtIns.version4().forEach(type -> types.put(type.id(), type.asBuiltIn()));
    builtIns.version3().forEach(type -> version3Types.put(type.id(), type.asBuiltIn()));
    types.put(Subtree.CALL.id(), Subtree.CALL);
    additions = new HashSet<>(builtIns.additions());
    additions.add(TryFinally.TYPE);
    additions.forEach(type -> types.put(type.id(), type));
  }

  /** Adds a type. It replaces an earlier one of the same ID. */
  public NodeRegistry register(NodeType type) {
    if (type.id().isBlank() || NodeKind.ofTag(type.id()) != null) {
      throw new IllegalArgumentException(Wording.quote(type.id()) + " cannot be a node's ID");
    }
    types.put(type.id(), type);
    return this;
  }

  /** Lets a plugin register its nodes. */
  public NodeRegistry install(NodePlugin plugin) {
    plugin.register(this);
    return this;
  }

  /** Installs the plugins that {@link ServiceLoader} finds, and returns them. */
  public List<NodePlugin> loadPlugins(ClassLoader classLoader) {
    List<NodePlugin> plugins = new ArrayList<>();
    ServiceLoader.load(NodePlugin.class, classLoader).forEach(plugins::add);
    plugins.forEach(this::install);
    return plugins;
  }

  /**
   * Adds the types in a file's {@code TreeNodesModel}. They have no code, so trees that use them
   * can be checked but not run. They replace earlier types, except for the built-in ones.
   *
   * @throws LoadException if the file cannot be read or has no model
   */
  public NodeRegistry registerModels(Path file) {
    for (NodeType model : Palette.read(file)) {
      if (meaningOf(model.id(), true) != Vocabulary.Meaning.BUILT_IN) {
        types.put(model.id(), model);
      }
    }
    return this;
  }

  /** Says how text becomes a {@code type}. The parser refuses by throwing, with the cause. */
  public <T> NodeRegistry registerParser(Class<T> type, Function<String, ? extends T> parser) {
    converters.addParser(type, parser);
    return this;
  }

  /** Says how text becomes a list, where splitting it at semicolons would be wrong. */
  public <E> NodeRegistry registerListParser(Class<E> element, Function<String, List<E>> parser) {
    converters.addListParser(element, parser);
    return this;
  }

  /** Adds an adapter. The latest is asked first. */
  public NodeRegistry registerAdapter(ValueAdapter adapter) {
    converters.addAdapter(adapter);
    return this;
  }

  /**
   * Adds a field reader for scripts and paths. The latest is asked first; records and maps come
   * last.
   */
  public NodeRegistry registerFieldReader(FieldReader reader) {
    fieldReaders.add(0, reader);
    return this;
  }

  /** Makes {@code name} a number in scripts and in the cases of a Switch. */
  public NodeRegistry registerScriptEnum(String name, int value) {
    Integer earlier = scriptEnums.putIfAbsent(name, value);
    if (earlier != null && earlier != value) {
      throw new IllegalArgumentException("the script enum " + name + " is already " + earlier);
    }
    return this;
  }

  /** Registers each constant as a script enum, with its ordinal. */
  public <E extends Enum<E>> NodeRegistry registerScriptEnums(Class<E> type) {
    E[] constants = type.getEnumConstants();
    for (int i = 0; i < constants.length; i++) {
      registerScriptEnum(constants[i].name(), i);
    }
    return this;
  }

  /** The type of this ID in a version 4 tree. */
  public Optional<NodeType> find(String id) {
    return Optional.ofNullable(types.get(id));
  }

  /** The types of a version 4 tree, by ID. */
  public List<NodeType> types() {
    return types.values().stream().sorted(Comparator.comparing(NodeType::id)).toList();
  }

  /** How ports convert values, with the parsers and adapters that are registered. */
  public Converter converter() {
    return converters;
  }

  /** The type that an ID means in a version, or null if it means none there. */
  @Nullable NodeType resolve(String id, boolean version3) {
    NodeType type = types.get(id);
    return version3 && (type == null || type.isBuiltIn())
        ? version3Types.getOrDefault(id, type)
        : type;
  }

  Vocabulary.Meaning meaningOf(String id, boolean version3) {
    NodeType type = resolve(id, version3);
    if (type == null) {
      return Vocabulary.Meaning.UNKNOWN;
    }
    if (additions.contains(type)) {
      return Vocabulary.Meaning.ADDITION;
    }
    return type.isBuiltIn() ? Vocabulary.Meaning.BUILT_IN : Vocabulary.Meaning.REGISTERED;
  }

  Scripts newScripts() {
    return new Scripts(Map.copyOf(scriptEnums), new Steps(List.copyOf(fieldReaders), converters));
  }
}
