package dev.belay.core;

import dev.belay.core.load.Declaration;
import dev.belay.core.load.Findings;
import dev.belay.core.load.Level;
import dev.belay.core.load.Library;
import dev.belay.core.load.SubtreeScope;
import dev.belay.core.store.Scope;
import dev.belay.core.text.Wording;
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
  private final Findings findings;
  private final KeyUsage keys = new KeyUsage();
  private final PortCheck ports;
  private final TreeContext context;
  private final List<Node> nodes = new ArrayList<>();
  private final List<Subtree> subtrees = new ArrayList<>();

  Assembler(
      TreeLoader loader,
      Library library,
      Findings findings,
      TreeOptions options,
      boolean checkOnly) {
    this.loader = loader;
    this.library = library;
    this.findings = findings;
    this.ports = new PortCheck(loader, findings, keys);
    var engine = new Engine(options, loader.registry.newScripts());
    this.context = new TreeContext(engine, checkOnly, findings, keys);
  }

  /**
   * Builds the tree.
   *
   * @throws LoadException if it is refused; the nodes that were made have then been closed
   */
  Tree build(String id, Declaration root) {
    boolean built = false;
    try {
      assemble(id, root);
      if (loader.refuses(findings)) {
        throw new LoadException(Diagnostic.of(findings));
      }
      context.tree.complete(nodes, subtrees, Diagnostic.of(findings));
      built = true;
      return context.tree;
    } finally {
      if (!built) {
        context.engine.close(nodes);
      }
    }
  }

  /** Builds the tree only to collect its findings. */
  void check(String id, Declaration root) {
    try {
      assemble(id, root);
    } finally {
      context.engine.close(nodes);
    }
  }

  private void assemble(String id, Declaration root) {
    var blackboard = new Scope(loader.converters(), context.engine.scripts.steps);
    context.engine.options.seed(blackboard);
    if (context.checkOnly) {
      // The tree that calls this one must give these keys.
      library.subtreePorts.getOrDefault(id, Map.of()).keySet().stream()
          .map(blackboard::slot)
          .forEach(keys::written);
    }
    Node top = instantiate(new Subtree(context, id, new Blackboard(blackboard), null), root);
    context.treeChecks.forEach(check -> check.accept(top));
    context.treeChecks.clear();
    HaltCatchCheck.run(nodes);
    RewindCheck.run(top);
    ports.finish();
    keys.check(findings, context.checkOnly);
    context.findings = null;
    context.keys = null;
  }

  private Node instantiate(Subtree subtree, Declaration root) {
    subtrees.add(subtree);
    Node node = create(root, subtree, new HashSet<>());
    subtree.setRoot(node);
    return node;
  }

  private Node create(Declaration spec, Subtree subtree, Set<String> callNames) {
    boolean isCall = library.isCall(spec);
    NodeType type = isCall ? Subtree.CALL : loader.typeOf(spec);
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
    for (Node child : node.children) {
      child.parent = node;
    }
    node.lastUid = nodes.size();
    return node;
  }

  private Node construct(NodeConfig config) {
    Declaration spec = config.spec();
    try {
      boolean sound = ports.bind(config);
      if (config.type().isModelOnly()) {
        if (!context.checkOnly) {
          findings.add(Level.FATAL, spec, "has a model but no code", "load the plugin that has it");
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
      findings.add(Level.FATAL, spec, Wording.causeOf(e), e.suggestion());
    } catch (PortException e) {
      findings.add(Level.FATAL, spec, e.detail(), "");
    } catch (RuntimeException | LinkageError e) {
      LOG.debug("A node's constructor threw", e);
      boolean worded = e instanceof IllegalArgumentException || e instanceof IllegalStateException;
      findings.add(Level.FATAL, spec, worded ? Wording.causeOf(e) : "cannot be made: " + e, "");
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
    Declaration spec = config.spec();
    if (!spec.isVersion3() && !callNames.add(config.pathSegment())) {
      findings.add(
          Level.FATAL, spec, "another SubTree of this tree has the same name", "rename one");
    }
    Map<String, String> modelPorts = library.subtreePorts.getOrDefault(spec.id(), Map.of());
    Scope scope = SubtreeScope.create(spec, config.blackboard().scope, modelPorts, findings);
    Declaration body = library.bodyOf(spec);
    if (body != null) {
      var subtree = new Subtree(context, spec.id(), new Blackboard(scope), config);
      node.children = new Node[] {instantiate(subtree, body)};
      return;
    }
    trustKeys(config);
    boolean explained =
        library.incomplete || spec.id().isEmpty() || library.trees.containsKey(spec.id());
    if (!explained && !findings.isFull(loader.unknownLevel())) {
      findings.add(
          loader.unknownLevel(),
          spec,
          "unknown tree " + Wording.quote(spec.id()),
          Wording.didYouMean(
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
