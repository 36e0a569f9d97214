package dev.belay.ros2.node;

import dev.belay.msg.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** A node's parameters, and the answers of the six services that ROS 2's tools use on them. */
final class ParameterServices {
  /** One service: its name under the node, its type, and the fields of its answer to a request. */
  record Service(String name, String type, Function<Message, Map<String, ?>> answer) {}

  // From rcl_interfaces/msg/ParameterType.
  private static final int NOT_SET = 0;

  private final Consumer<List<Message>> changed;
  private final DeclaredParameters declared;
  private volatile NodeParameters values;

  /**
   * {@code changed} receives the parameters that each successful request set, one request at a
   * time.
   */
  ParameterServices(
      NodeParameters initial, DeclaredParameters declared, Consumer<List<Message>> changed) {
    this.declared = declared;
    this.values = initial;
    this.changed = changed;
  }

  NodeParameters values() {
    return values;
  }

  List<Service> services() {
    return List.of(
        new Service("get_parameters", "GetParameters", r -> Map.of("values", each(r, this::value))),
        new Service(
            "get_parameter_types", "GetParameterTypes", r -> Map.of("types", each(r, this::type))),
        new Service(
            "describe_parameters",
            "DescribeParameters",
            r -> Map.of("descriptors", each(r, this::describe))),
        new Service("list_parameters", "ListParameters", this::list),
        new Service(
            "set_parameters",
            "SetParameters",
            r ->
                Map.of(
                    "results",
                    r.getMessages("parameters").stream().map(p -> set(List.of(p))).toList())),
        new Service(
            "set_parameters_atomically",
            "SetParametersAtomically",
            r -> Map.of("result", set(r.getMessages("parameters")))));
  }

  private static List<Object> each(Message request, Function<String, Object> answer) {
    return request.getStrings("names").stream().map(answer).toList();
  }

  private int type(String name) {
    return Parameter.named(name)
        .map(parameter -> parameter.kind.type)
        .or(() -> declared.find(name).map(now -> now.declared().type().code))
        .orElse(NOT_SET);
  }

  private Map<String, ?> value(String name) {
    return Parameter.named(name)
        .map(p -> Map.of("type", p.kind.type, p.kind.field, p.valueIn(values)))
        .or(
            () ->
                declared
                    .find(name)
                    .map(
                        now ->
                            Map.of(
                                "type",
                                now.declared().type().code,
                                now.declared().type().field,
                                now.value())))
        .orElse(Map.of());
  }

  private Map<String, ?> describe(String name) {
    Map<String, Object> descriptor = new HashMap<>(Map.of("name", name, "type", type(name)));
    Parameter parameter = Parameter.named(name).orElse(null);
    if (parameter != null) {
      descriptor.put("description", parameter.description);
      descriptor.put("read_only", parameter.isReadOnly());
      if (parameter.kind == Parameter.Kind.MILLIS) {
        Map<String, ?> range =
            Map.of(
                "from_value", parameter.minMillis(), "to_value", Parameter.MAX_MILLIS, "step", 1);
        descriptor.put("integer_range", List.of(range));
      }
    }
    declared
        .find(name)
        .ifPresent(now -> descriptor.put("description", now.declared().description()));
    return descriptor;
  }

  private Map<String, ?> list(Message request) {
    List<String> prefixes = request.getStrings("prefixes");
    long depth = ((Number) request.get("depth")).longValue();
    List<String> names =
        Stream.concat(Parameter.ids().stream(), declared.names().stream())
            .filter(
                name ->
                    prefixes.isEmpty()
                        ? isWithin(depth, name)
                        : prefixes.stream()
                            .anyMatch(
                                prefix ->
                                    name.equals(prefix)
                                        || (name.startsWith(prefix + ".")
                                            && isWithin(
                                                depth, name.substring(prefix.length() + 1)))))
            .toList();
    List<String> groups =
        names.stream()
            .filter(name -> name.contains("."))
            .map(name -> name.substring(0, name.lastIndexOf('.')))
            .distinct()
            .toList();
    return Map.of("result", Map.of("names", names, "prefixes", groups));
  }

  /** A depth of 0 is no limit. */
  private static boolean isWithin(long depth, String name) {
    return depth <= 0 || name.chars().filter(c -> c == '.').count() < depth;
  }

  /** Sets all of them or none. */
  private synchronized Map<String, ?> set(List<Message> parameters) {
    NodeParameters next = values;
    List<DeclaredParameters.Current> ofTrees = new ArrayList<>();
    try {
      for (Message given : parameters) {
        String name = given.getString("name");
        DeclaredParameters.Declared ofTree =
            declared.find(name).map(DeclaredParameters.Current::declared).orElse(null);
        if (ofTree != null) {
          ofTrees.add(
              new DeclaredParameters.Current(
                  ofTree,
                  ofTree.type().fit(name, DeclaredType.valueIn(given.getMessage("value")))));
          continue;
        }
        next =
            Parameter.named(name)
                .orElseThrow(
                    () -> new RosArgumentException("there is no parameter \"" + name + "\""))
                .setIn(next, unwrap(given.getMessage("value")));
      }
    } catch (RosArgumentException e) {
      return Map.of("reason", String.valueOf(e.getMessage()));
    }
    for (Parameter parameter : Parameter.values()) {
      if (parameter.isReadOnly() && !parameter.valueIn(next).equals(parameter.valueIn(values))) {
        return Map.of("reason", parameter.id + " can be set only at the start");
      }
    }
    values = next;
    declared.set(ofTrees);
    changed.accept(parameters);
    return Map.of("successful", true);
  }

  private static Object unwrap(Message value) {
    for (Parameter.Kind kind : Parameter.Kind.values()) {
      if (kind.type == value.getInt("type")) {
        return value.get(kind.field);
      }
    }
    throw new RosArgumentException("a parameter here cannot be unset, or set to a list");
  }
}
