package dev.belay.core;

import dev.belay.core.load.Declaration;
import dev.belay.core.load.Expansion;
import dev.belay.core.load.Findings;
import dev.belay.core.load.Level;
import dev.belay.core.load.Library;
import dev.belay.core.load.LibraryReader;
import dev.belay.core.store.Converters;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes trees from XML or from a {@link NodeSpec}. Immutable.
 *
 * <pre>{@code
 * try (Tree tree = new TreeLoader(registry).load(Path.of("mission.xml"))) {
 *   tree.run();
 * }
 * }</pre>
 *
 * <p>Each way to load throws a {@link LoadException} that has all the errors.
 */
public final class TreeLoader {
  final NodeRegistry registry;
  final Function<String, Optional<Path>> packageResolver;
  final boolean assumeUnknown;
  private final boolean strict;

  /** A {@linkplain #strict strict} loader. */
  public TreeLoader(NodeRegistry registry) {
    this(registry, name -> Optional.empty(), false, true);
  }

  private TreeLoader(
      NodeRegistry registry,
      Function<String, Optional<Path>> packageResolver,
      boolean assumeUnknown,
      boolean strict) {
    this.registry = registry;
    this.packageResolver = packageResolver;
    this.assumeUnknown = assumeUnknown;
    this.strict = strict;
  }

  /**
   * A loader that builds a tree in spite of a {@link Diagnostic.Severity#ERROR}, as
   * BehaviorTree.CPP does, and lists it in {@link Tree#diagnostics}.
   */
  public TreeLoader lenient() {
    return new TreeLoader(registry, packageResolver, assumeUnknown, false);
  }

  /** A loader that refuses a tree for any error, as a new loader does. */
  public TreeLoader strict() {
    return new TreeLoader(registry, packageResolver, assumeUnknown, true);
  }

  /**
   * A loader for {@link TreeDocument#check} only. It accepts and lists unknown nodes, subtrees and
   * includes, and unknown ports of all but the built-in nodes.
   */
  public TreeLoader assumingUnknown() {
    return new TreeLoader(registry, packageResolver, true, strict);
  }

  /** A loader that finds the share folder of {@code <include ros_pkg="...">} with this function. */
  public TreeLoader withPackageResolver(Function<String, Optional<Path>> resolver) {
    return new TreeLoader(registry, resolver, assumeUnknown, strict);
  }

  /** Builds a file's main tree. */
  public Tree load(Path file) {
    return load(file, TreeOptions.defaults());
  }

  /** As {@link #load(Path)}, with these clocks, services and initial values. */
  public Tree load(Path file, TreeOptions options) {
    return read(file).instantiate(options);
  }

  /** Builds the main tree of some XML. Includes are relative to the working directory. */
  public Tree loadText(String xml) {
    return loadText(xml, TreeOptions.defaults());
  }

  /** As {@link #loadText(String)}, with these clocks, services and initial values. */
  public Tree loadText(String xml, TreeOptions options) {
    return readText(xml).instantiate(options);
  }

  /** Builds a tree that was described in Java, with the ID {@code Main}. */
  public Tree build(NodeSpec root) {
    return build(root, TreeOptions.defaults());
  }

  /** As {@link #build(NodeSpec)}, with these clocks, services and initial values. */
  public Tree build(NodeSpec spec, TreeOptions options) {
    Declaration root = spec.declaration;
    var library = new Library(registry::meaningOf);
    var findings = new Findings();
    // Java may use one description many times, so even walking through it can take too long.
    if (!new Expansion(library, findings).admits("Main", root)) {
      throw new LoadException(Diagnostic.of(findings));
    }
    library.trees.put("Main", new Library.Definition(root, root.place()));
    return document(library, findings).instantiate(options);
  }

  /** Reads a tree file or a {@code .btproj}, with its includes. Never throws for bad input. */
  public TreeDocument read(Path file) {
    return read(List.of(file));
  }

  /** Reads files whose trees may call each other. */
  public TreeDocument read(List<Path> files) {
    return read(reader -> files.forEach(reader::readFile));
  }

  private TreeDocument read(Consumer<LibraryReader> sources) {
    var library = new Library(registry::meaningOf);
    var findings = new Findings();
    sources.accept(new LibraryReader(library, packageResolver, assumeUnknown, findings));
    return document(library, findings);
  }

  /** As {@link #read(Path)}, for XML in a string. */
  public TreeDocument readText(String xml) {
    return read(reader -> reader.readText(xml));
  }

  private TreeDocument document(Library library, Findings findings) {
    DefinedNodes.expand(this, library, findings);
    var shapes = new ShapeCheck(this, library, findings);
    for (Library.Definition tree : library.trees.values()) {
      if (tree.root() != null) {
        shapes.check(tree.root());
      }
    }
    return new TreeDocument(this, library, findings);
  }

  @Nullable NodeType typeOf(Declaration node) {
    NodeType type =
        node.type() instanceof NodeType given
            ? given
            : registry.resolve(node.id(), node.isVersion3());
    // "SubTree" is listed for editors, but only a call of a tree has that type.
    return type == null || type.kind() == NodeKind.SUBTREE ? null : type;
  }

  Converters converters() {
    return registry.converters;
  }

  Level unknownLevel() {
    return assumeUnknown ? Level.ASSUMED : Level.FATAL;
  }

  boolean refuses(Findings findings) {
    return findings.has(Level.FATAL) || (strict && findings.has(Level.ERROR));
  }
}
