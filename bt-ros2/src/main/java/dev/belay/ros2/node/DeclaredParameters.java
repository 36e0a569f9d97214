package dev.belay.ros2.node;

import dev.belay.core.NodeConfigException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** The parameters that a node's trees have declared. They last as long as the node. Thread-safe. */
final class DeclaredParameters {
  /** What a tree says of a parameter. */
  record Declared(
      String name, DeclaredType type, @Nullable Object defaultValue, String description) {}

  /** A parameter as it is now. */
  record Current(Declared declared, Object value) {}

  private final Map<String, GivenParameter> given;
  private final Map<String, Current> all = new ConcurrentSkipListMap<>();

  /** {@code given} is what the arguments give this node. */
  DeclaredParameters(Map<String, GivenParameter> given) {
    this.given = given;
  }

  /**
   * Makes a parameter, unless an earlier node or tree has made the same.
   *
   * @throws NodeConfigException if it has no value that fits, or was declared otherwise
   */
  synchronized void declare(Declared next) {
    Current earlier = all.get(next.name);
    if (earlier == null) {
      all.put(next.name, new Current(next, firstValue(next)));
    } else if (earlier.declared.type != next.type
        || !Objects.equals(earlier.declared.defaultValue, next.defaultValue)) {
      Object usual = earlier.declared.defaultValue;
      throw new NodeConfigException(
          "the parameter %s is already declared as %s, with %s"
              .formatted(
                  next.name,
                  earlier.declared.type.id,
                  usual == null ? "no default" : "the default " + usual),
          "declare it the same way everywhere");
    }
  }

  private Object firstValue(Declared declared) {
    GivenParameter first = given.get(declared.name);
    if (first == null) {
      if (declared.defaultValue == null) {
        throw new NodeConfigException(
            "the parameter " + declared.name + " has no value",
            "give it with --ros-args -p " + declared.name + ":=VALUE, or add a default");
      }
      return declared.defaultValue;
    }
    try {
      return declared.type.fit(
          declared.name, declared.type.element == String.class ? first.written() : first.value());
    } catch (RosArgumentException e) {
      throw new NodeConfigException(
          first.origin() + ": " + e.getMessage(), "change the value, or the node's type");
    }
  }

  Optional<Current> find(String name) {
    return Optional.ofNullable(all.get(name));
  }

  Set<String> names() {
    return Collections.unmodifiableSet(all.keySet());
  }

  /** Stores values that fit their parameters, all at once. */
  synchronized void set(List<Current> next) {
    next.forEach(current -> all.put(current.declared.name, current));
  }
}
