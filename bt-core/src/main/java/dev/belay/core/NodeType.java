package dev.belay.core;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A sort of node: its ID, kind and ports, and how to make one. Immutable. */
public final class NodeType {
  /** Where a type comes from. */
  enum Origin {
    ENGINE,
    USER,
    /** Described in a models file, with no code. */
    MODEL
  }

  /** All the fields of a type. */
  private record Parts(
      String id,
      NodeKind kind,
      Function<NodeConfig, ? extends Node> factory,
      List<Port<?>> ports,
      @Nullable Function<String, @Nullable Port<?>> dynamicPorts,
      String description,
      int minChildren,
      int maxChildren,
      Origin origin) {}

  private final Parts parts;

  private NodeType(Parts parts) {
    this.parts = parts;
  }

  static NodeType of(
      String id, NodeKind kind, Origin origin, Function<NodeConfig, ? extends Node> factory) {
    int least = kind == NodeKind.CONTROL || kind == NodeKind.DECORATOR ? 1 : 0;
    int most = kind == NodeKind.CONTROL ? Integer.MAX_VALUE : least;
    return new NodeType(new Parts(id, kind, factory, List.of(), null, "", least, most, origin));
  }

  /** An action, such as {@code NodeType.action("GoTo", GoTo::new).withPorts(GoTo.POSE)}. */
  public static NodeType action(String id, Function<NodeConfig, ? extends Leaf> factory) {
    return of(id, NodeKind.ACTION, Origin.USER, factory);
  }

  /** A leaf that answers a question, and is asked afresh on each tick. */
  public static NodeType condition(String id, Function<NodeConfig, ? extends Leaf> factory) {
    return of(id, NodeKind.CONDITION, Origin.USER, factory);
  }

  /** A node with one or more children; see {@link #withChildCount}. */
  public static NodeType control(String id, Function<NodeConfig, ? extends Control> factory) {
    return of(id, NodeKind.CONTROL, Origin.USER, factory);
  }

  /** A node with exactly one child. */
  public static NodeType decorator(String id, Function<NodeConfig, ? extends Decorator> factory) {
    return of(id, NodeKind.DECORATOR, Origin.USER, factory);
  }

  /** An action that a lambda finishes within the tick. It must not return RUNNING. */
  public static NodeType simpleAction(String id, Function<NodeConfig, Status> body) {
    return action(id, config -> new LambdaLeaf(config, body));
  }

  /** A condition that a lambda answers. */
  public static NodeType simpleCondition(String id, Predicate<NodeConfig> test) {
    Function<NodeConfig, Status> body = node -> Status.of(test.test(node));
    return condition(id, config -> new LambdaLeaf(config, body));
  }

  /** This type with these ports added. */
  public NodeType withPorts(Port<?>... added) {
    return withPorts(Arrays.asList(added));
  }

  /** This type with these ports added. Each replaces an earlier one of its name and direction. */
  public NodeType withPorts(Collection<? extends Port<?>> added) {
    List<Port<?>> all = new ArrayList<>(ports());
    for (Port<?> port : added) {
      all.removeIf(old -> old.name().equals(port.name()) && old.getClass() == port.getClass());
      all.add(port);
    }
    return with(List.copyOf(all), parts.dynamicPorts, description(), minChildren(), maxChildren());
  }

  /**
   * This type with ports that depend on the attribute's name. For an attribute that is no declared
   * port, {@code ports} returns a port of that name, or null if there is none; it may throw {@link
   * NodeConfigException}. The node may use that port through any port object of the same name.
   */
  public NodeType withDynamicPorts(Function<String, @Nullable Port<?>> ports) {
    return with(ports(), ports, description(), minChildren(), maxChildren());
  }

  /** This type with a sentence for lists and palettes. */
  public NodeType withDescription(String description) {
    return with(ports(), parts.dynamicPorts, description, minChildren(), maxChildren());
  }

  /** This control with a range for its number of children, which is checked at load. */
  public NodeType withChildCount(int min, int max) {
    if (kind() != NodeKind.CONTROL || min < 1 || max < min) {
      throw new IllegalArgumentException("only a control has a range of children, from 1 up");
    }
    return with(ports(), parts.dynamicPorts, description(), min, max);
  }

  /** What trees call it: its tag in XML. */
  public String id() {
    return parts.id;
  }

  public NodeKind kind() {
    return parts.kind;
  }

  /** The declared ports, in order. An in-out port is here twice: as an input and as an output. */
  public List<Port<?>> ports() {
    return parts.ports;
  }

  /** The ports as lists show them: the first of each name, in order, with its direction. */
  public Map<Port<?>, Port.Direction> portDirections() {
    Map<String, Port<?>> firsts = new HashMap<>();
    Map<Port<?>, Port.Direction> directions = new LinkedHashMap<>();
    for (Port<?> port : ports()) {
      directions.merge(
          firsts.computeIfAbsent(port.name(), name -> port),
          port instanceof Input ? Port.Direction.IN : Port.Direction.OUT,
          (first, second) -> Port.Direction.INOUT);
    }
    return directions;
  }

  public String description() {
    return parts.description;
  }

  /** Whether this is one of the engine's own nodes. */
  public boolean isBuiltIn() {
    return parts.origin == Origin.ENGINE;
  }

  @Override
  public String toString() {
    return id();
  }

  NodeType withId(String id) {
    return of(id, kind(), isBuiltIn() ? Origin.USER : parts.origin, parts.factory)
        .with(ports(), parts.dynamicPorts, description(), minChildren(), maxChildren());
  }

  NodeType asBuiltIn() {
    return of(id(), kind(), Origin.ENGINE, parts.factory)
        .with(ports(), parts.dynamicPorts, description(), minChildren(), maxChildren());
  }

  boolean isModelOnly() {
    return parts.origin == Origin.MODEL;
  }

  int minChildren() {
    return parts.minChildren;
  }

  int maxChildren() {
    return parts.maxChildren;
  }

  Node create(NodeConfig config) {
    return parts.factory.apply(config);
  }

  boolean declares(String port) {
    return ports().stream().anyMatch(declared -> declared.name().equals(port));
  }

  boolean hasDynamicPorts() {
    return parts.dynamicPorts != null;
  }

  boolean accepts(String port) {
    return hasDynamicPorts() || declares(port);
  }

  @Nullable Port<?> dynamicPort(String name) {
    return parts.dynamicPorts == null ? null : parts.dynamicPorts.apply(name);
  }

  private NodeType with(
      List<Port<?>> ports,
      @Nullable Function<String, @Nullable Port<?>> dynamic,
      String description,
      int min,
      int max) {
    return new NodeType(
        new Parts(
            id(), kind(), parts.factory, ports, dynamic, description, min, max, parts.origin));
  }
}
