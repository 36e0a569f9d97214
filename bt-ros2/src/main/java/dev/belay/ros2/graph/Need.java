package dev.belay.ros2.graph;

import dev.belay.ros2.transport.Endpoint;
import java.util.function.Supplier;

/**
 * Something on the graph that a node uses.
 *
 * @param kind such as "action" or "frame"
 * @param type empty if it has none
 * @param look tells how things stand now. It may open endpoints, and sends nothing that has an
 *     effect.
 */
public record Need(String kind, String name, String type, Level level, Supplier<Finding> look) {
  /** What the node requires, from the least to the most. */
  public enum Level {
    /** It may be missing. If it is there, it must have the right type. */
    OPTIONAL,
    FOUND,
    ACTIVE
  }

  /** Whether a need is met. */
  public sealed interface Finding {
    /** Its name is known only when the tree runs. */
    record Unnamed() implements Finding {}

    /** Nothing of that name is there. */
    record Missing() implements Finding {}

    /** It is there, with another type or layout. */
    record Misfit(String why) implements Finding {}

    /** It is there with the right type, but could not be used now. */
    record Inactive(String why) implements Finding {}

    /** It could be used now. */
    record Ready() implements Finding {}

    /** The finding that follows from an endpoint's peers alone. */
    static Finding of(Endpoint endpoint) {
      return endpoint
          .typeMismatch()
          .<Finding>map(Misfit::new)
          .orElse(endpoint.peers().isEmpty() ? new Missing() : new Ready());
    }
  }

  /** A need whose name comes from a blackboard key that has no value yet. */
  public static Need unnamed(String kind, String key, String type) {
    return new Need(kind, "{" + key + "}", type, Level.OPTIONAL, Finding.Unnamed::new);
  }

  /** Whether the node could work with this finding. */
  public boolean isMetBy(Finding finding) {
    if (finding instanceof Finding.Missing) {
      return level == Level.OPTIONAL;
    }
    return finding instanceof Finding.Inactive
        ? level != Level.ACTIVE
        : !(finding instanceof Finding.Misfit);
  }
}
