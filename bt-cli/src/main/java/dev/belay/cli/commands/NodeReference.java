package dev.belay.cli.commands;

import dev.belay.core.Input;
import dev.belay.core.NodeRegistry;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Describes node types for people: as a list for the terminal, and as the manual's page. */
final class NodeReference {
  /** One line of a node's table. */
  private record Row(String name, String direction, String type, String fallback, String meaning) {}

  private NodeReference() {}

  static String text(List<NodeType> types) {
    StringBuilder text = new StringBuilder();
    for (NodeType type : types) {
      text.append(type.id()).append(" (").append(kind(type)).append(")");
      text.append(type.description().isEmpty() ? "" : ": " + type.description()).append('\n');
      for (Row row : rows(type)) {
        String value = row.type() + (row.fallback().isEmpty() ? "" : ", " + row.fallback());
        String line =
            "  %-6s %-26s %-26s %s".formatted(row.direction(), row.name(), value, row.meaning());
        text.append(line.stripTrailing()).append('\n');
      }
    }
    return text.toString();
  }

  static String markdown(List<NodeType> types) {
    StringBuilder page =
        new StringBuilder(
            """
            # Node reference

            `belay nodes --markdown` prints this page from the registry. With `--plugin` it covers your own nodes too.
            """);
    Map<String, List<NodeType>> sections = new LinkedHashMap<>();
    Set<String> ofTheEngine =
        new NodeRegistry().types().stream().map(NodeType::id).collect(Collectors.toSet());
    Map<Boolean, List<NodeType>> parts =
        types.stream().collect(Collectors.partitioningBy(type -> ofTheEngine.contains(type.id())));
    sections.put("Built-in nodes", parts.getOrDefault(true, List.of()));
    sections.put("Nodes for ROS 2 and Nav2", parts.getOrDefault(false, List.of()));
    sections.values().removeIf(List::isEmpty);
    StringBuilder descriptions = new StringBuilder();
    sections.forEach(
        (title, members) -> {
          String links =
              members.stream().map(NodeReference::link).collect(Collectors.joining(", "));
          page.append("\n**" + title + ":** " + links + "\n");
          descriptions.append("\n## " + title + "\n");
          members.forEach(type -> describe(type, descriptions));
        });
    return page.append(descriptions).toString();
  }

  private static String link(NodeType type) {
    return "[" + type.id() + "](#" + type.id().toLowerCase(Locale.ROOT) + ")";
  }

  private static void describe(NodeType type, StringBuilder page) {
    page.append("\n### ").append(type.id()).append("\n\n");
    page.append((type.kind().tag() + ". " + escape(type.description())).strip()).append('\n');
    List<Row> rows = rows(type);
    if (!rows.isEmpty()) {
      page.append("\n| Port | Direction | Type | Default | Meaning |\n|---|---|---|---|---|\n");
    }
    for (Row row : rows) {
      page.append(
          Stream.of(row.direction(), row.type(), row.fallback(), row.meaning())
              .map(NodeReference::escape)
              .collect(Collectors.joining(" | ", "| `" + row.name() + "` | ", " |\n")));
    }
  }

  private static String escape(String text) {
    return text.replaceAll("[\\\\|<*`\\[]", "\\\\$0").replace('\n', ' ');
  }

  private static String kind(NodeType type) {
    return type.kind().tag().toLowerCase(Locale.ROOT);
  }

  private static List<Row> rows(NodeType type) {
    return type.portDirections().entrySet().stream()
        .map(listed -> row(listed.getKey(), listed.getValue()))
        .toList();
  }

  private static Row row(Port<?> port, Port.Direction direction) {
    boolean required = port instanceof Input<?> input && input.isRequired();
    String fallback =
        required ? "required" : port.defaultText().map(t -> t.isEmpty() ? "\"\"" : t).orElse("");
    String way =
        switch (direction) {
          case IN -> "in";
          case OUT -> "out";
          case INOUT -> "in-out";
        };
    return new Row(port.name(), way, port.typeName(), fallback, port.description());
  }
}
