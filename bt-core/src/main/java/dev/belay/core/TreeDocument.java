package dev.belay.core;

import dev.belay.core.load.Declaration;
import dev.belay.core.load.Expansion;
import dev.belay.core.load.Findings;
import dev.belay.core.load.Level;
import dev.belay.core.load.Library;
import dev.belay.core.text.Wording;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The trees of one or more files, read once and instantiated any number of times. Mistakes in the
 * files are kept until {@link #check} lists them or {@link #instantiate} throws them.
 */
public final class TreeDocument {
  private final TreeLoader loader;
  private final Library library;
  private final Findings ofReading;

  TreeDocument(TreeLoader loader, Library library, Findings ofReading) {
    this.loader = loader;
    this.library = library;
    this.ofReading = ofReading;
  }

  /** The IDs of its trees, the included ones too. */
  public List<String> treeIds() {
    return List.copyOf(library.trees.keySet());
  }

  /** The IDs that its trees call as subtrees, and that none of its files has. */
  public Set<String> missingTreeIds() {
    Set<String> called = new HashSet<>();
    library.trees.values().forEach(tree -> collectCalls(tree.root(), called));
    called.removeAll(library.trees.keySet());
    return Set.copyOf(called);
  }

  /**
   * The first file's {@code main_tree_to_execute}, or else the only tree. For a project file, which
   * has only includes, it is the one main tree that they name.
   */
  public Optional<String> mainTreeId() {
    return Optional.ofNullable(library.declaredMain)
        .or(() -> only(library.trees.keySet()))
        .or(() -> only(library.otherMains));
  }

  private static Optional<String> only(Set<String> ids) {
    return ids.stream().findFirst().filter(id -> ids.size() == 1);
  }

  /**
   * Builds the main tree.
   *
   * @throws LoadException with every error that was found
   */
  public Tree instantiate(TreeOptions options) {
    Optional<String> main = mainTreeId();
    if (main.isPresent()) {
      return instantiate(main.get(), options);
    }
    Findings findings = ofReading.copy();
    if (!library.incomplete && library.trees.isEmpty()) {
      reportNoTree(findings);
    } else if (!library.incomplete) {
      findings.fatal(
          library.origin,
          "there are several trees, and none is the main one",
          "set main_tree_to_execute on <root>, or choose one of " + choices());
    }
    throw new LoadException(Diagnostic.of(findings));
  }

  /**
   * Builds the tree with this ID.
   *
   * @throws LoadException with every error that was found
   */
  public Tree instantiate(String treeId, TreeOptions options) {
    if (loader.assumeUnknown) {
      throw new IllegalStateException("a loader that assumes unknown nodes can only check");
    }
    Findings findings = ofReading.copy();
    Declaration root = rootOf(treeId, findings);
    if (root == null || !new Expansion(library, findings).admits(treeId, root)) {
      throw new LoadException(Diagnostic.of(findings));
    }
    try {
      return new Assembler(loader, library, findings, options, false).build(treeId, root);
    } catch (OutOfMemoryError e) {
      findings.outOfMemory(root.place());
      throw new LoadException(Diagnostic.of(findings));
    }
  }

  /**
   * Checks every tree, and needs no main one. Nodes are made, with {@link NodeConfig#isCheckOnly}
   * set, and closed; none is ticked.
   *
   * @return all findings, by file and line
   */
  public List<Diagnostic> check(TreeOptions options) {
    Findings findings = ofReading.copy();
    if (library.trees.isEmpty() && library.modelled.isEmpty() && findings.sorted().isEmpty()) {
      reportNoTree(findings);
    }
    // A tree that another calls is checked there, with the keys that it is given.
    Set<String> order = new LinkedHashSet<>();
    mainTreeId().ifPresent(order::add);
    Set<String> called = new HashSet<>();
    library.trees.values().forEach(tree -> collectCalls(tree.root(), called));
    treeIds().stream().filter(id -> !called.contains(id)).forEach(order::add);
    order.addAll(treeIds());
    var expansion = new Expansion(library, findings);
    for (String id : order) {
      Declaration root = expansion.reached.contains(id) ? null : rootOf(id, findings);
      if (root != null && !expansion.isSpent() && expansion.admits(id, root)) {
        try {
          new Assembler(loader, library, findings, options, true).check(id, root);
        } catch (OutOfMemoryError e) {
          findings.outOfMemory(root.place());
        }
      }
    }
    return Diagnostic.of(findings);
  }

  private void collectCalls(@Nullable Declaration node, Set<String> called) {
    if (node != null) {
      if (library.isCall(node)) {
        called.add(node.id());
      }
      node.children().forEach(child -> collectCalls(child, called));
    }
  }

  private @Nullable Declaration rootOf(String id, Findings findings) {
    Library.Definition definition = library.trees.get(id);
    if (definition == null && !library.incomplete) {
      // The main tree may be in a missing include that was accepted, but only if there is such an
      // include.
      boolean trusted = library.includesAssumed;
      findings.add(
          trusted ? Level.ASSUMED : Level.FATAL,
          library.origin,
          "",
          "there is no tree " + Wording.quote(id),
          Wording.didYouMean(
              id, treeIds(), library.trees.isEmpty() ? "" : "choose one of " + choices()));
    }
    return definition == null ? null : definition.root();
  }

  private void reportNoTree(Findings findings) {
    findings.fatal(library.origin, "there is no tree", "add a <BehaviorTree ID=\"...\">");
  }

  private String choices() {
    return Wording.shorten(String.join(", ", treeIds()));
  }
}
