package dev.belay.core;

import dev.belay.core.Diagnostic.Severity;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Builds one instance of a tree. It goes on after an error, so that all errors are found. */
final class Assembler {
  private static final Logger LOG = LoggerFactory.getLogger(TreeLoader.class);
  private static final NodeType UNKNOWN = NodeType.action("unknown", Placeholder::new);

  private final TreeLoader loader;
  private final Library library;
  private final Report report;
  private final KeyUsage keys = new KeyUsage();
  private final PortCheck ports;
  private final TreeContext context;
  private final List<Node> nodes = new ArrayList<>();
  private final List<Subtree> subtrees = new ArrayList<>();

  Assembler(
      TreeLoader loader, Library library, Report report, TreeOptions options, boolean checkOnly) {
    this.loader = loader;
    this.library = library;
    this.report = report;
    this.ports = new PortCheck(loader, report, keys);
    NodeRegistry registry = loader.registry;
    var engine = new Engine(options, registry.newScripts());
    this.context = new TreeContext(engine, checkOnly, report, keys);
  }

  /**
   * Builds the tree.
   *
   * @throws LoadException if it is refused; the nodes that were made have then been closed
   */
  Tree build(String id, NodeSpec root) {
    boolean built = false;
    try {
      assemble(id, root);
      if (loader.refuses(report)) {
        throw new LoadException(report.sorted());
      }
      context.tree.complete(nodes, subtrees, report.sorted());
      built = true;
      return context.tree;
    } finally {
      if (!built) {
        closeNodes();
      }
    }
  }

  /** Builds the tree only for what that reports. */
  void check(String id, NodeSpec root) {
    try {
      assemble(id, root);
    } finally {
      closeNodes();
    }
  }

  /** Allocates nothing, since the load may have failed for want of memory. */
  private void closeNodes() {
    for (int i = 0; i < nodes.size(); i++) {
      nodes.get(i).closeNow();
    }
  }

  private void assemble(String id, NodeSpec root) {
    var blackboard = new Blackboard(loader.conversions());
    context
        .engine
        .options
        .entries()
        .forEach(
            (key, value) -> {
              if (value instanceof TreeOptions.Literal literal) {
                blackboard.slot(key).seedLiteral(literal.text());
              } else {
                blackboard.slot(key).seed(value);
              }
            });
    if (context.checkOnly) {
      // Its caller is to give these.
      library.subtreePorts.getOrDefault(id, Map.of()).keySet().stream()
          .map(blackboard::slot)
          .forEach(keys::written);
    }
    instantiate(new Subtree(context, id, blackboard, null), root);
    keys.check(report);
    context.report = null;
    context.keys = null;
  }

  private Node instantiate(Subtree subtree, NodeSpec root) {
    subtrees.add(subtree);
    Node node = create(root, subtree, new HashSet<>());
    subtree.setRoot(node);
    return node;
  }

  private Node create(NodeSpec spec, Subtree subtree, Set<String> callNames) {
    boolean isCall = library.calledTree(spec, loader.registry) != null;
    NodeType type = isCall ? BuiltIns.SUBTREE : loader.typeOf(spec);
    var config = new NodeConfig(spec, type == null ? UNKNOWN : type, subtree, nodes.size() + 1);
    ports.checkEditorAttributes(spec);
    Node node = type == null ? trusted(config) : isCall ? type.create(config) : construct(config);
    nodes.add(node);
    node.conditions = Conditions.of(config);
    if (isCall) {
      call(node, callNames);
    } else if (!spec.children().isEmpty()) {
      Node[] children = new Node[spec.children().size()];
      for (int i = 0; i < children.length; i++) {
        children[i] = create(spec.children().get(i), subtree, callNames);
      }
      node.children = children;
    }
    return node;
  }

  private Node construct(NodeConfig config) {
    NodeSpec spec = config.spec();
    try {
      boolean sound = ports.bind(config);
      if (config.type().isModelOnly()) {
        if (!context.checkOnly) {
          report.add(
              Severity.FATAL, spec, "has a model but no code", "load the plugin that has it");
        }
      } else if (sound) {
        Node node = config.type().create(config);
        if (node.config != config) {
          throw new NodeConfigException(
              "its factory did not make a new node", "pass the NodeConfig to the constructor");
        }
        return node;
      }
    } catch (NodeConfigException e) {
      report.add(Severity.FATAL, spec, Messages.causeOf(e), e.suggestion());
    } catch (PortException e) {
      report.add(Severity.FATAL, spec, e.detail(), "");
    } catch (RuntimeException | LinkageError e) {
      LOG.debug("A node's constructor threw", e);
      boolean worded = e instanceof IllegalArgumentException || e instanceof IllegalStateException;
      report.add(Severity.FATAL, spec, worded ? Messages.causeOf(e) : "cannot be made: " + e, "");
    }
    return new Placeholder(config);
  }

  private Node trusted(NodeConfig config) {
    trustKeys(config);
    return new Placeholder(config);
  }

  private void trustKeys(NodeConfig config) {
    for (int i = 0; i < config.spec().attributeCount(); i++) {
      ports.trust(config, i);
    }
  }

  private void call(Node node, Set<String> callNames) {
    NodeConfig config = node.config;
    NodeSpec spec = config.spec();
    if (!spec.isVersion3() && !callNames.add(config.pathSegment())) {
      report.add(
          Severity.FATAL, spec, "another SubTree of this tree has the same name", "rename one");
    }
    Map<String, String> modelPorts = library.subtreePorts.getOrDefault(spec.id(), Map.of());
    Blackboard blackboard = SubtreeScope.create(config, modelPorts, report);
    NodeSpec body = library.bodyOf(spec);
    if (body != null) {
      var subtree = new Subtree(context, spec.id(), blackboard, config);
      node.children = new Node[] {instantiate(subtree, body)};
      return;
    }
    trustKeys(config);
    boolean explained =
        library.incomplete || spec.id().isEmpty() || library.trees.containsKey(spec.id());
    if (!explained && !report.isFull(loader.unknownSeverity())) {
      report.add(
          loader.unknownSeverity(),
          spec,
          "unknown tree " + Messages.quote(spec.id()),
          Messages.didYouMean(
              spec.id(),
              library.trees.keySet().stream().limit(500).toList(),
              loader.assumeUnknown ? "" : "define it, or <include> the file that does"));
    }
  }

  /** Stands in for a node that could not be made, in a tree that will never be ticked. */
  static final class Placeholder extends Leaf {
    Placeholder(NodeConfig config) {
      super(config);
    }

    @Override
    protected Status tick() {
      throw new IllegalStateException("this node was only checked");
    }
  }
}
