package dev.belay.core;

import dev.belay.core.Diagnostic.Severity;
import dev.belay.core.script.Scalars;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes the blackboard that a SubTree node gives the tree that it runs. */
final class SubtreeScope {
  private final NodeSpec call;
  private final Report report;
  private final Map<String, String> remapped = new HashMap<>();
  private final Map<String, Object> literals = new HashMap<>();

  private SubtreeScope(NodeSpec call, Report report) {
    this.call = call;
    this.report = report;
  }

  /** {@code modelPorts} are the ports in the tree's model, with their defaults. */
  static Blackboard create(NodeConfig node, Map<String, String> modelPorts, Report report) {
    var scope = new SubtreeScope(node.spec(), report);
    return node.spec().isVersion3()
        ? scope.version3(node.blackboard())
        : scope.version4(node.blackboard(), modelPorts);
  }

  private Blackboard version4(Blackboard parent, Map<String, String> modelPorts) {
    boolean autoremap = flag(Attributes.AUTOREMAP);
    collect(false);
    modelPorts.forEach(
        (port, fallback) -> {
          if (autoremap || call.attribute(port) != null) {
            return;
          }
          if (fallback.isEmpty()) {
            report.add(
                Severity.FATAL,
                call,
                "the port " + Messages.quote(port) + " is missing, and its model has no default",
                "add " + port + "=\"...\"");
          } else {
            map(port, fallback, false);
          }
        });
    for (String old : List.of("__shared_blackboard", "__autoremap")) {
      if (!autoremap && "true".equals(call.attribute(old))) {
        report.add(
            Severity.WARNING, call, old + " is ignored", Dialect.successorOf(old).orElse(""));
      }
    }
    return build(parent, autoremap ? Blackboard.Sharing.PUBLIC : Blackboard.Sharing.NONE);
  }

  private Blackboard version3(Blackboard parent) {
    boolean isPlus = "SubTreePlus".equals(call.subtreeTag);
    if (!isPlus && flag("__shared_blackboard")) {
      return parent;
    }
    collect(!isPlus);
    boolean autoremap = isPlus && flag("__autoremap");
    return build(parent, autoremap ? Blackboard.Sharing.ALL : Blackboard.Sharing.NONE);
  }

  private void collect(boolean bareIsKey) {
    for (int i = 0; i < call.attributeCount(); i++) {
      if (Attributes.isPortName(call.attributeName(i))) {
        map(call.attributeName(i), call.attributeValue(i), bareIsKey);
      }
    }
  }

  private void map(String port, Object given, boolean bareIsKey) {
    String key = given instanceof String text ? Attributes.keyIn(text, call.isVersion3()) : null;
    if (key != null) {
      remapped.put(port, key.equals("=") ? port : key);
    } else if (bareIsKey && !given.toString().isEmpty()) {
      remapped.put(port, given.toString());
    } else if (!bareIsKey) {
      literals.put(port, given);
    }
  }

  private Blackboard build(Blackboard parent, Blackboard.Sharing sharing) {
    var board = new Blackboard(parent, Map.copyOf(remapped), sharing);
    literals.forEach(
        (key, given) -> {
          if (given instanceof String text && !call.isVersion3()) {
            board.ownSlot(key).seedLiteral(text);
          } else {
            board.ownSlot(key).seed(given instanceof NodeSpec.Value value ? value.value() : given);
          }
        });
    return board;
  }

  private boolean flag(String name) {
    Object given = call.attribute(name);
    try {
      return given != null && Scalars.parseBoolean(given.toString());
    } catch (IllegalArgumentException e) {
      report.add(Severity.FATAL, call, name + ": " + e.getMessage(), "");
      return false;
    }
  }
}
