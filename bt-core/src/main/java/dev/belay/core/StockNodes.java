package dev.belay.core;

/** Tells the nodes of this module from users' nodes, which may have the same IDs. */
final class StockNodes {
  private StockNodes() {}

  /** The ID of a built-in node or of one of Belay's additions; else empty. */
  static String idOf(Node node) {
    NodeConfig config = node.config;
    if (config.type().isBuiltIn()) {
      return config.kind() == NodeKind.SUBTREE ? "" : config.id();
    }
    boolean isOurs = node.getClass().getName().startsWith(Node.class.getPackageName() + ".");
    return isOurs && !(node instanceof Assembler.Placeholder) ? config.id() : "";
  }
}
