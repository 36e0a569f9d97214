package dev.belay.core;

/**
 * Adds nodes to a registry. Name an implementation in a jar's {@code
 * META-INF/services/dev.belay.core.NodePlugin}, and {@link NodeRegistry#loadPlugins} finds it.
 */
@FunctionalInterface
public interface NodePlugin {
  /** Registers the node types, and any parsers and script enums that they need. */
  void register(NodeRegistry registry);
}
