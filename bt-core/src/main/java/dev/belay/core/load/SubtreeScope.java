package dev.belay.core.load;

import dev.belay.core.script.Literal;
import dev.belay.core.script.Scalars;
import dev.belay.core.store.Scope;
import dev.belay.core.text.Wording;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes the blackboard that a SubTree node gives the tree that it runs. */
public final class SubtreeScope {
  private final Declaration call;
  private final Findings findings;
  private final Map<String, String> remapped = new HashMap<>();
  private final Map<String, Object> literals = new HashMap<>();

  private SubtreeScope(Declaration call, Findings findings) {
    this.call = call;
    this.findings = findings;
  }

  /** {@code modelPorts} are the ports in the tree's model, with their defaults. */
  public static Scope create(
      Declaration call, Scope parent, Map<String, String> modelPorts, Findings findings) {
    var scope = new SubtreeScope(call, findings);
    return call.isVersion3() ? scope.version3(parent) : scope.version4(parent, modelPorts);
  }

  private Scope version4(Scope parent, Map<String, String> modelPorts) {
    boolean autoremap = flag(Attributes.AUTOREMAP);
    collect(false);
    modelPorts.forEach(
        (port, fallback) -> {
          if (autoremap || call.attribute(port) != null) {
            return;
          }
          if (fallback.isEmpty()) {
            findings.add(
                Level.FATAL,
                call,
                "the port " + Wording.quote(port) + " is missing, and its model has no default",
                "add " + port + "=\"...\"");
          } else {
            map(port, fallback, false);
          }
        });
    for (String old : List.of("__shared_blackboard", "__autoremap")) {
      if (!autoremap && "true".equals(call.attribute(old))) {
        findings.add(Level.WARNING, call, old + " is ignored", Dialect.successorOf(old).orElse(""));
      }
    }
    return build(parent, autoremap ? Scope.Sharing.PUBLIC : Scope.Sharing.NONE);
  }

  private Scope version3(Scope parent) {
    boolean isPlus = "SubTreePlus".equals(call.subtreeTag());
    if (!isPlus && flag("__shared_blackboard")) {
      return parent;
    }
    collect(!isPlus);
    boolean autoremap = isPlus && flag("__autoremap");
    return build(parent, autoremap ? Scope.Sharing.ALL : Scope.Sharing.NONE);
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

  private Scope build(Scope parent, Scope.Sharing sharing) {
    var board = new Scope(parent, Map.copyOf(remapped), sharing);
    literals.forEach(
        (key, given) ->
            board
                .ownSlot(key)
                .seed(
                    given instanceof Declaration.Value value
                        ? value.value()
                        : Literal.of(given.toString())));
    return board;
  }

  private boolean flag(String name) {
    Object given = call.attribute(name);
    try {
      return given != null && Scalars.parseBoolean(given.toString());
    } catch (IllegalArgumentException e) {
      findings.add(Level.FATAL, call, name + ": " + e.getMessage(), "");
      return false;
    }
  }
}
