package dev.belay.core;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One instance of a tree definition: the main tree, or what one SubTree node runs. */
public final class Subtree {
  static final NodeType CALL =
      NodeType.of("SubTree", NodeKind.SUBTREE, NodeType.Origin.ENGINE, Call::new)
          .withDescription("Runs another tree, with a blackboard of its own.");

  final TreeContext context;
  private final String id;
  private final Blackboard blackboard;
  private final @Nullable NodeConfig caller;
  private @Nullable Node root;

  Subtree(TreeContext context, String id, Blackboard blackboard, @Nullable NodeConfig caller) {
    this.context = context;
    this.id = id;
    this.blackboard = blackboard;
    this.caller = caller;
  }

  /** The ID of the tree definition. */
  public String id() {
    return id;
  }

  /**
   * The instance's path, as Groot2 has it: that of its SubTree node, or empty for the main tree.
   */
  public String path() {
    return caller == null ? "" : caller.path();
  }

  /** The SubTree node that runs this instance; empty for the main tree. */
  public Optional<NodeConfig> caller() {
    return Optional.ofNullable(caller);
  }

  /** The instance's top node. It is known only after the load. */
  public Node root() {
    return Objects.requireNonNull(root, "the tree is not loaded yet");
  }

  public Blackboard blackboard() {
    return blackboard;
  }

  void setRoot(Node root) {
    this.root = root;
  }

  String prefix() {
    return caller == null ? "" : path() + "/";
  }

  /** The SubTree node. The loader gives it the tree's root as its child. */
  private static final class Call extends Decorator {
    Call(NodeConfig config) {
      super(config);
    }

    @Override
    protected Status tick() {
      markRunning();
      return tickChild();
    }
  }
}
