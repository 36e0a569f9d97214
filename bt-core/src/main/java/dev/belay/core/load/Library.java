package dev.belay.core.load;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tree definitions and models of some files, with all that they include. */
public final class Library {
  /** One {@code <BehaviorTree>}. The root is null if the definition is broken. */
  public record Definition(@Nullable Declaration root, Place place) {}

  /** By ID, in the order of their reading. */
  public final Map<String, Definition> trees = new LinkedHashMap<>();

  /** By tree ID: the ports that its model gives it, each with its default or else empty text. */
  public final Map<String, Map<String, String>> subtreePorts = new HashMap<>();

  /** The IDs that the files' own models describe. */
  public final Set<String> modelled = new HashSet<>();

  /** By ID: the models that have a node in them. */
  public final Map<String, NodeDefinition> definitions = new LinkedHashMap<>();

  /** The first file, at its top element. */
  public Place origin = new Place("", 0);

  /** The first file's {@code main_tree_to_execute}. */
  public @Nullable String declaredMain;

  /** For a project file, the main trees that its files name. */
  public final Set<String> otherMains = new HashSet<>();

  /** Whether a file could not be read, so that what is missing may well be in it. */
  public boolean incomplete;

  /** Whether a missing include was accepted. */
  public boolean includesAssumed;

  final Vocabulary vocabulary;

  public Library(Vocabulary vocabulary) {
    this.vocabulary = vocabulary;
  }

  /** Whether a node runs the tree of its ID, and is not an ordinary node. */
  public boolean isCall(Declaration node) {
    // In version 3, a tree's ID can also be used as if it were a node's.
    return node.subtreeTag() != null
        || (node.isVersion3()
            && trees.containsKey(node.id())
            && isFree(vocabulary.of(node.id(), true)));
  }

  private static boolean isFree(Vocabulary.Meaning id) {
    return id == Vocabulary.Meaning.UNKNOWN || id == Vocabulary.Meaning.ADDITION;
  }

  /** The root of the tree that a SubTree node runs; null if there is none. */
  public @Nullable Declaration bodyOf(Declaration call) {
    if (call.isFromJava()) {
      return call.children().get(0);
    }
    Definition definition = trees.get(call.id());
    return definition == null ? null : definition.root();
  }
}
