package dev.belay.core.load;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A model that has a node in it, and so makes a new ID and ports for that node.
 *
 * @param body the node, whose attributes name the ports in braces
 */
public record NodeDefinition(String id, Map<String, OwnPort> ports, Declaration body) {
  /** A port of the model. The default is null if there is none. */
  public record OwnPort(boolean isOutput, @Nullable String defaultText) {}

  /** Each use is a copy, so this bounds what a use costs. */
  static final int MAX_ATTRIBUTES = 256;

  /**
   * The port that a key in the body names, directly or as the start of a path; null if there is
   * none.
   */
  public @Nullable String portOf(String key) {
    int dot = key.indexOf('.');
    String port = dot < 0 || ports.containsKey(key) ? key : key.substring(0, dot);
    return ports.containsKey(port) ? port : null;
  }

  boolean saysTheSameAs(NodeDefinition other) {
    return ports.equals(other.ports) && body.saysTheSameAs(other.body);
  }
}
