package dev.belay.core;

import dev.belay.core.load.Attributes;
import dev.belay.core.load.Declaration;
import dev.belay.core.load.Level;
import dev.belay.core.store.Entry;
import dev.belay.core.store.Scope;
import dev.belay.core.time.Clock;
import dev.belay.core.value.Converter;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One node's identity, place and ports. The loader hands it to the node's constructor. Ports may be
 * read and written only in the constructor and in hooks; the rest is safe from any thread.
 */
public final class NodeConfig {
  private final Declaration spec;
  private final NodeType type;
  private final Subtree subtree;
  private final int uid;

  /** Made when first asked for. Two threads that race make the same text. */
  private @Nullable String path;

  /** Null until a script reads a key, since most nodes have no such script. Guarded by this. */
  private @Nullable Set<String> scriptKeys;

  Binding[] bindings = Binding.NONE;
  String failureCode = "";
  String failureReason = "";

  NodeConfig(Declaration spec, NodeType type, Subtree subtree, int uid) {
    this.spec = spec;
    this.type = type;
    this.subtree = subtree;
    this.uid = uid;
  }

  /** The registered ID; for a SubTree node, the ID of the tree that it runs. */
  public String id() {
    return spec.id();
  }

  /** The {@code name} attribute, or else the ID. */
  public String name() {
    return spec.name();
  }

  public NodeKind kind() {
    return type.kind();
  }

  public NodeType type() {
    return type;
  }

  /** Counts from 1, depth first, as Groot2 expects. */
  public int uid() {
    return uid;
  }

  /** The subtree's path, a slash, and the name or {@code ID::uid}. */
  public String path() {
    String known = path;
    if (known == null) {
      known = subtree.prefix() + pathSegment();
      path = known;
    }
    return known;
  }

  /** Where the node is written, in XML or in Java. */
  public SourcePosition position() {
    return SourcePosition.of(spec.place());
  }

  /** A SubTree node has one: the root of the tree that it runs. */
  public int childCount() {
    return kind() == NodeKind.SUBTREE ? 1 : spec.children().size();
  }

  /** The ports that the tree gives, as written and in order. Defaults are not included. */
  public Map<String, String> ports() {
    return spec.attributesAsText(Attributes::isPortName);
  }

  /** The blackboard key of each port that stands for one, given or by default, by port. */
  public Map<String, String> keys() {
    // Not from the bindings, which the ticking thread adds to and a SubTree node lacks.
    Map<String, String> keys = new LinkedHashMap<>();
    for (String port : ports().keySet()) {
      if (spec.attribute(port) instanceof String text) {
        keys.computeIfAbsent(port, name -> Attributes.keyOfPort(name, text, spec.isVersion3()));
      }
    }
    for (Port<?> port : type.ports()) {
      keys.computeIfAbsent(port.name(), name -> Binding.keyOf(port, spec));
    }
    return Collections.unmodifiableMap(keys);
  }

  /** The blackboard keys that the node's scripts read, in the order of their first use. */
  public synchronized List<String> scriptKeys() {
    return scriptKeys == null ? List.of() : List.copyOf(scriptKeys);
  }

  /** The pre- and postconditions as written, by attribute: {@code _skipIf} and so on. */
  public Map<String, String> conditions() {
    return spec.attributesAsText(Attributes.CONDITIONS::contains);
  }

  /** Every attribute as written, except {@code ID}. */
  public Map<String, String> attributes() {
    return spec.attributesAsText(name -> !name.equals(Attributes.ID));
  }

  /** One attribute as written. */
  public Optional<String> attribute(String name) {
    return Optional.ofNullable(spec.attribute(name)).map(Object::toString);
  }

  /** Whether the tree gives this port, and not as {@code ""}, which is how editors save a blank. */
  public boolean isGiven(Port<?> port) {
    Object given = spec.attribute(port.name());
    return given != null && !given.equals("");
  }

  /** The blackboard key that a port stands for; empty for a literal or an absent port. */
  public Optional<String> keyOf(Port<?> port) {
    Binding binding = binding(port);
    return binding.entry == null ? Optional.empty() : Optional.of(binding.key);
  }

  /**
   * The port's value.
   *
   * @throws PortException if it has none, or one that does not convert
   */
  public <T> T read(Input<T> port) {
    T value = readOrNull(port);
    if (value == null) {
      throw new PortException(
          this,
          port.name(),
          keyOf(port).map(key -> "reads {" + key + "}, which has no value").orElse("is not given"));
    }
    return value;
  }

  /**
   * The port's value; empty if the port is not given or its entry has no value.
   *
   * @throws PortException if the value does not convert
   */
  public <T> Optional<T> readOptional(Input<T> port) {
    return Optional.ofNullable(readOrNull(port));
  }

  /** The port's value; null if it has none, or one that does not convert. */
  public <T> @Nullable T tryRead(Input<T> port) {
    try {
      return readOrNull(port);
    } catch (PortException e) {
      return null;
    }
  }

  /**
   * In the constructor: checks a port's value if it is already known at load, as a literal or as
   * the initial value of an entry that no node writes. An {@link IllegalArgumentException} from the
   * check is an error at load. In a tree that is only checked, empty text on the main blackboard
   * stands for a value that is yet to come.
   */
  public <T> void checkAtLoad(Input<T> port, Consumer<T> check) {
    Runnable run =
        () -> {
          try {
            readOptional(port).ifPresent(check);
          } catch (IllegalArgumentException e) {
            throw binding(port).refusal(this, e);
          }
        };
    Entry entry = binding(port).entry;
    if (entry == null) {
      run.run();
      return;
    }
    if (subtree.context.keys != null) {
      subtree.context.keys.checkFirstValue(this, entry, run);
    }
  }

  /**
   * Writes the port's entry. Does nothing if the port is not given.
   *
   * @throws PortException if the entry's type cannot take the value
   */
  public <T> void write(Output<T> port, T value) {
    Objects.requireNonNull(value, "a port cannot be written with null");
    Binding binding = binding(port);
    if (binding.entry != null) {
      try {
        blackboard().scope.write(binding.key, binding.entry, value);
      } catch (IllegalArgumentException e) {
        throw new PortException(this, port.name(), "cannot be written: " + e.getMessage());
      }
    }
  }

  /**
   * In a tick: says why the node fails, for observers, and for the {@link TreeFailure} if that
   * fails the tree.
   *
   * @param code a short name that a program can test, or empty
   */
  public void explainFailure(String code, String reason) {
    failureCode = Objects.requireNonNull(code);
    failureReason = Objects.requireNonNull(reason);
    engine().observers.explanation(this, code, reason);
  }

  /**
   * In a tick: shows observers the value that the node's result is based on, such as the message
   * that a condition has tested. The value must not change afterwards.
   */
  public void showReading(Object value) {
    engine().observers.reading(this, Objects.requireNonNull(value));
  }

  /** The blackboard of the subtree that this node is in. */
  public Blackboard blackboard() {
    return subtree.blackboard();
  }

  /**
   * An entry that this node reads. In the constructor, this lets the loader warn if nothing writes
   * it.
   */
  public BlackboardEntry entryToRead(String key) {
    Entry slot = blackboard().scope.slot(key);
    subtree.context.noteRead(slot, spec);
    return new BlackboardEntry(slot);
  }

  /** An entry that this node writes. In the constructor, this tells the loader that it does. */
  public BlackboardEntry entryToWrite(String key) {
    Entry slot = blackboard().scope.slot(key);
    subtree.context.noteWriteByName(slot);
    return new BlackboardEntry(slot);
  }

  /**
   * Compiles a script over this node's blackboard.
   *
   * @throws IllegalArgumentException for a syntax error
   */
  public CompiledScript compile(String source) {
    Scope scope = blackboard().scope;
    Consumer<String> creates = key -> subtree.context.noteWrite(scope.slot(key));
    return new CompiledScript(engine().scripts.bind(source, scope, this::entryOfScript, creates));
  }

  private BlackboardEntry entryOfScript(String key) {
    synchronized (this) {
      if (scriptKeys == null) {
        scriptKeys = new LinkedHashSet<>();
      }
      scriptKeys.add(key);
    }
    return entryToRead(key);
  }

  /**
   * A value as a list, with its items as they are. Text is read as JSON or split at semicolons.
   *
   * @throws IllegalArgumentException if it is no list
   */
  public List<?> itemsOf(Object value) {
    return blackboard().scope.steps.items(value);
  }

  /** The number that text spells, or names as a truth value or a script enum; else NaN. */
  public double numberOf(String text) {
    return Objects.requireNonNullElse(engine().scripts.numberOf(text), Double.NaN);
  }

  /** The subtree instance that this node is in. */
  public Subtree subtree() {
    return subtree;
  }

  /** The tree that owns this node. Keep it in the constructor, but use it only after the load. */
  public Tree tree() {
    return subtree.context.tree;
  }

  public TreeOptions options() {
    return engine().options;
  }

  /** The tree's time. */
  public Clock clock() {
    return options().clock();
  }

  /** How this tree's ports convert values. */
  public Converter converter() {
    return blackboard().scope.converters;
  }

  /**
   * The object that the application put in the tree's options for this class.
   *
   * @throws NodeConfigException if there is none
   */
  public <T> T service(Class<T> serviceType) {
    String name = serviceType.getSimpleName();
    return options()
        .service(serviceType)
        .orElseThrow(
            () ->
                new NodeConfigException(
                    "needs a " + name, "give one with TreeOptions.builder().service(...)"));
  }

  /**
   * The one object of this class that all nodes of this tree instance share. If it is {@link
   * AutoCloseable}, it is closed after the nodes.
   */
  public <T> T treeLocal(Class<T> localType, Supplier<T> first) {
    // Not computeIfAbsent, since the supplier may ask for another.
    Object value = engine().treeLocals.get(localType);
    if (value == null) {
      value = Objects.requireNonNull(first.get());
      engine().treeLocals.put(localType, value);
    }
    return localType.cast(value);
  }

  /**
   * Whether the node is only made to check the tree. It will not be ticked, so need not connect.
   */
  public boolean isCheckOnly() {
    return subtree.context.checkOnly;
  }

  /** In the constructor: reports something doubtful. The suggestion may be empty. */
  public void warn(String cause, String suggestion) {
    subtree.context.report(Level.WARNING, spec, cause, suggestion);
  }

  /**
   * In the constructor: reports a mistake that only a lenient loader lets pass. Unlike a {@link
   * NodeConfigException}, it lets the node be built and report more.
   */
  public void reportError(String cause, String suggestion) {
    subtree.context.report(Level.ERROR, spec, cause, suggestion);
  }

  /**
   * In the constructor: adds a check that runs on the root once every node is made. The check may
   * still {@link #warn}.
   */
  public void checkWholeTree(Consumer<Node> check) {
    subtree.context.treeChecks.add(check);
  }

  @Override
  public String toString() {
    return path();
  }

  Declaration spec() {
    return spec;
  }

  Engine engine() {
    return subtree.context.engine;
  }

  String pathSegment() {
    return name().equals(id()) ? id() + "::" + uid : name();
  }

  @SuppressWarnings("unchecked") // The binding has converted it to the port's type.
  <T> @Nullable T readOrNull(Input<T> port) {
    Binding binding = binding(port);
    try {
      return (T) binding.value(blackboard().scope.converters);
    } catch (IllegalArgumentException e) {
      throw binding.refusal(this, e);
    }
  }

  Binding binding(Port<?> port) {
    for (Binding binding : bindings) {
      if (binding.port == port) {
        return binding;
      }
    }
    return bindLate(port);
  }

  /** Binds a port object that the node made itself. */
  private Binding bindLate(Port<?> port) {
    if (!type.accepts(port.name())) {
      throw new PortException(this, port.name(), "is not a port that " + id() + " registered");
    }
    Binding binding = Binding.of(port, spec, blackboard().scope);
    // A node that makes a new port object on each tick must not pile them up.
    if (bindings.length < 4 * (spec.attributeCount() + type.ports().size()) + 16) {
      bindings = Arrays.copyOf(bindings, bindings.length + 1);
      bindings[bindings.length - 1] = binding;
    }
    return binding;
  }
}
