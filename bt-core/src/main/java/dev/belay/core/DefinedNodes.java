package dev.belay.core;

import dev.belay.core.load.Attributes;
import dev.belay.core.load.Declaration;
import dev.belay.core.load.Findings;
import dev.belay.core.load.Level;
import dev.belay.core.load.Library;
import dev.belay.core.load.Limits;
import dev.belay.core.load.NodeDefinition;
import dev.belay.core.text.Wording;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Replaces each use of a {@link NodeDefinition} with its body, under the ID that the tree wrote.
 */
final class DefinedNodes {
  private final TreeLoader loader;
  private final Library library;
  private final Findings findings;
  private final Map<String, NodeType> types = new HashMap<>();
  private long attributes;

  private DefinedNodes(TreeLoader loader, Library library, Findings findings) {
    this.loader = loader;
    this.library = library;
    this.findings = findings;
  }

  static void expand(TreeLoader loader, Library library, Findings findings) {
    if (!library.definitions.isEmpty()) {
      var nodes = new DefinedNodes(loader, library, findings);
      library.definitions.values().forEach(nodes::addType);
      library.trees.replaceAll(
          (id, tree) ->
              tree.root() == null
                  ? tree
                  : new Library.Definition(nodes.expand(tree.root()), tree.place()));
    }
  }

  private void addType(NodeDefinition definition) {
    NodeType type = loader.typeOf(definition.body());
    if (type != null) {
      types.put(definition.id(), type.withId(definition.id()));
    }
  }

  private Declaration expand(Declaration node) {
    List<Declaration> children = node.children().stream().map(this::expand).toList();
    NodeDefinition definition =
        node.subtreeTag() == null ? library.definitions.get(node.id()) : null;
    NodeType type = definition == null ? null : types.get(node.id());
    Object[] given = node.attributes();
    if (definition != null && type != null && attributes <= Limits.ATTRIBUTES) {
      given =
          attributesOf(node, definition, type).entrySet().stream()
              .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
              .toArray();
      attributes += given.length / 2;
      if (attributes > Limits.ATTRIBUTES) {
        findings.add(
            Level.FATAL,
            node,
            "with their models, the nodes have more than " + Limits.ATTRIBUTES + " attributes",
            "");
      }
    }
    return new Declaration(
        node.id(), type, node.subtreeTag(), given, children, node.source(), node.line());
  }

  private Map<String, String> attributesOf(
      Declaration use, NodeDefinition definition, NodeType type) {
    Map<String, String> result = new LinkedHashMap<>();
    Set<String> used = new HashSet<>();
    definition
        .body()
        .attributesAsText(Attributes::isPortName)
        .forEach(
            (name, text) -> {
              String key = Attributes.keyOfPort(name, text, false);
              String port = key == null ? null : definition.portOf(key);
              if (key == null || port == null) {
                result.put(name, text);
              } else {
                used.add(port);
                valueOf(use, definition, port, key.substring(port.length()))
                    .ifPresent(value -> result.put(name, value));
              }
            });
    // The rest are the body's own, such as action_name, and the conditions.
    use.attributesAsText(name -> !used.contains(name))
        .forEach(
            (name, text) -> {
              if (!Attributes.isPortName(name)
                  || type.declares(name)
                  || (type.hasDynamicPorts() && name.contains("."))) {
                result.merge(name, text, (usual, given) -> given.isEmpty() ? usual : given);
              } else if (!text.isEmpty()) {
                reportUnused(use, definition, name);
              }
            });
    definition
        .ports()
        .forEach(
            (name, port) -> {
              if (!used.contains(name) && type.declares(name) && port.defaultText() != null) {
                result.putIfAbsent(name, port.defaultText());
              }
            });
    return result;
  }

  /** What a use gives a port, with the body's path, such as ".x", added. */
  private Optional<String> valueOf(
      Declaration use, NodeDefinition definition, String name, String path) {
    NodeDefinition.OwnPort port = Objects.requireNonNull(definition.ports().get(name));
    String text = (String) use.attribute(name);
    // An editor saves a port that was left blank as empty text.
    if (text == null || (text.isEmpty() && port.defaultText() != null)) {
      text = port.defaultText();
    }
    if (port.isOutput() && (text == null || text.isEmpty())) {
      return Optional.empty();
    }
    if (text == null) {
      findings.add(
          Level.FATAL,
          use,
          "the port " + Wording.quote(name) + " is missing, and its model has no default",
          "add " + name + "=\"...\"");
      return Optional.empty();
    }
    String key = Attributes.keyOfPort(name, text, use.isVersion3());
    if (key == null && !path.isEmpty()) {
      findings.add(
          Level.FATAL,
          use,
          "its model reads {" + name + path + "}, so " + name + " must be a {key}",
          "");
      return Optional.empty();
    }
    return Optional.of(key == null ? text : "{" + key + path + "}");
  }

  private void reportUnused(Declaration use, NodeDefinition definition, String port) {
    Set<String> known = definition.ports().keySet();
    if (known.contains(port)) {
      findings.add(
          Level.WARNING,
          use,
          "the port " + Wording.quote(port) + " has no effect",
          "use {" + port + "} at " + definition.body().place());
    } else if (!findings.isFull(loader.unknownLevel())) {
      findings.add(
          loader.unknownLevel(),
          use,
          "unknown port " + Wording.quote(port),
          Wording.didYouMean(
              port,
              known,
              known.isEmpty()
                  ? "it has none of its own"
                  : "its ports are " + String.join(", ", known)));
    }
  }
}
