package dev.belay.ros2.graph;

import dev.belay.core.NodeConfig;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;

/** Collects what the nodes of trees need, as they are made. Give it to the trees as a service. */
public final class Needs {
  private final Map<List<String>, Need> needs = new LinkedHashMap<>();

  /** Starts with no needs. */
  public Needs() {}

  /** For a node's constructor. It does nothing unless the tree has this service. */
  public static void note(NodeConfig config, Supplier<Need> need) {
    config.options().service(Needs.class).ifPresent(needs -> needs.add(need.get()));
  }

  private void add(Need need) {
    needs.merge(
        List.of(need.kind(), need.name(), need.type()),
        need,
        BinaryOperator.maxBy(Comparator.comparing(Need::level)));
  }

  /** Each need once, sorted by kind and name. */
  public List<Need> list() {
    return needs.values().stream()
        .sorted(Comparator.comparing(Need::kind).thenComparing(Need::name))
        .toList();
  }
}
