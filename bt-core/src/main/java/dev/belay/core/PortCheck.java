package dev.belay.core;

import dev.belay.core.load.Attributes;
import dev.belay.core.load.Declaration;
import dev.belay.core.load.Dialect;
import dev.belay.core.load.Findings;
import dev.belay.core.load.Level;
import dev.belay.core.store.Entry;
import dev.belay.core.store.ValueTypes;
import dev.belay.core.text.Wording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds a node's ports to entries and constants, and reports what is wrong with them. */
final class PortCheck {
  /** A port that uses an entry with another type than the entry's first port. */
  private record Clash(Entry entry, Level level, Declaration node, String cause) {}

  private final TreeLoader loader;
  private final Findings findings;
  private final KeyUsage keys;

  /** For each entry that a port gave its type, the node of that port. */
  private final Map<Entry, Declaration> typedBy = new HashMap<>();

  private final Set<Entry> outputs = new HashSet<>();
  private final List<Clash> clashes = new ArrayList<>();

  PortCheck(TreeLoader loader, Findings findings, KeyUsage keys) {
    this.loader = loader;
    this.findings = findings;
    this.keys = keys;
  }

  /** Returns whether the node's constructor can rely on its ports. */
  boolean bind(NodeConfig node) {
    Declaration spec = node.spec();
    List<Port<?>> ports = node.type().ports();
    boolean sound = true;
    for (int i = 0; i < spec.attributeCount(); i++) {
      String name = spec.attributeName(i);
      if (Attributes.isPortName(name) && !node.type().declares(name)) {
        try {
          Port<?> dynamic = node.type().dynamicPort(name);
          if (dynamic == null) {
            reportUnknown(node, i);
          } else {
            ports = ports == node.type().ports() ? new ArrayList<>(ports) : ports;
            ports.add(dynamic);
          }
        } catch (NodeConfigException e) {
          findings.add(Level.FATAL, spec, Wording.causeOf(e), e.suggestion());
          sound = false;
        }
      }
    }
    node.bindings = ports.isEmpty() ? Binding.NONE : new Binding[ports.size()];
    for (int i = 0; i < ports.size(); i++) {
      Port<?> port = ports.get(i);
      Object given = Binding.givenTo(port, spec);
      Binding binding = Binding.of(port, spec, node.blackboard().scope);
      node.bindings[i] = binding;
      if (binding.entry != null) {
        declare(node, binding, binding.entry);
      } else if (given != null) {
        sound &= checkLiteral(node, binding, given);
      } else if (port instanceof Input<?> input && input.isRequired()) {
        NodeConfigException missing = NodeConfigException.missing(port);
        findings.add(Level.ERROR, spec, Wording.causeOf(missing), missing.suggestion());
      }
    }
    return sound;
  }

  /** Once all nodes are made: reports the ports whose types clash. */
  void finish() {
    for (Clash clash : clashes) {
      if (keys.isPart(clash.entry)
          || (keys.isWrittenByName(clash.entry) && !outputs.contains(clash.entry))) {
        // A part of a value, or what SetBlackboard writes, has no type, like a subtree's literal.
        clash.entry.dropType();
      } else {
        findings.add(clash.level, clash.node, clash.cause, "use two keys");
      }
    }
  }

  /** An unknown node that was accepted may write any key that it mentions. */
  void trust(NodeConfig node, int attribute) {
    if (node.spec().attributeValue(attribute) instanceof String text) {
      String key = Attributes.keyOfPort(node.spec().attributeName(attribute), text, true);
      if (key != null) {
        keys.written(node.blackboard().scope.slot(key));
      }
    }
  }

  /** Editors' attributes are ignored, but a guard under a wrong name must not be. */
  void checkEditorAttributes(Declaration spec) {
    for (int i = 0; i < spec.attributeCount(); i++) {
      String name = spec.attributeName(i);
      String advice = null;
      if (Attributes.resemblesCondition(name)) {
        String meant = Wording.nearest(name, Attributes.CONDITIONS, name.length() / 2);
        advice =
            meant != null
                ? Wording.didYouMean(meant)
                : "the conditions are " + String.join(", ", Attributes.CONDITIONS);
      } else if (spec.subtreeTag() != null && !name.startsWith("__")) {
        // A SubTree takes any port, so nothing else would notice these.
        String meant = name.startsWith("_") ? null : withUnderscore(name);
        if (meant == null || meant.equals("_post")) {
          meant = Wording.nearest(name, List.of(Attributes.AUTOREMAP), 1);
        }
        advice = meant == null ? null : Wording.didYouMean(meant);
      }
      if (advice != null) {
        findings.add(Level.ERROR, spec, "unknown attribute " + Wording.quote(name), advice);
      }
    }
  }

  /** The condition that this name matches with an underscore in front, ignoring letter case. */
  private static @Nullable String withUnderscore(String name) {
    return Attributes.CONDITIONS.stream()
        .filter(("_" + name)::equalsIgnoreCase)
        .findAny()
        .orElse(null);
  }

  private void reportUnknown(NodeConfig node, int attribute) {
    NodeType type = node.type();
    String name = node.spec().attributeName(attribute);
    Level severity = type.isBuiltIn() ? Level.FATAL : loader.unknownLevel();
    if (severity == Level.FATAL && name.contains(".") && !type.hasDynamicPorts()) {
      // BehaviorTree.CPP ignores a name with a dot.
      severity = Level.ERROR;
    }
    trust(node, attribute);
    if (findings.isFull(severity)) {
      return;
    }
    List<String> known = type.ports().stream().map(Port::name).distinct().toList();
    String choices =
        known.isEmpty() ? "it has no ports" : "its ports are " + String.join(", ", known);
    String suggestion =
        Dialect.successorOf(name)
            .filter(advice -> type.isBuiltIn() && type.id().equals("Parallel"))
            .or(() -> Optional.ofNullable(withUnderscore(name)).map(Wording::didYouMean))
            .orElseGet(() -> Wording.didYouMean(name, known, choices));
    String owner = severity == Level.ASSUMED ? " of " + type.id() : "";
    findings.add(severity, node.spec(), "unknown port " + Wording.quote(name) + owner, suggestion);
  }

  private void declare(NodeConfig node, Binding binding, Entry entry) {
    Port<?> port = binding.port;
    if (port instanceof Input<?> input) {
      keys.read(entry, node.spec());
      if (port.type() != String.class) {
        keys.checkFirstValue(node, entry, () -> node.readOrNull(input));
      }
    } else {
      keys.written(entry, node.spec());
      outputs.add(entry);
    }
    Class<?> held = entry.type();
    if (!entry.isDeclared()) {
      entry.declare(port.type());
      typedBy.put(entry, node.spec());
    } else if (held != null && held != port.type()) {
      checkType(node, binding, entry, held);
    }
  }

  private void checkType(NodeConfig node, Binding binding, Entry entry, Class<?> held) {
    Port<?> port = binding.port;
    // A Switch compares the text of any value.
    boolean readsAnything =
        node.type().isBuiltIn() && port instanceof Input && port.type() == String.class;
    boolean shares = readsAnything || loader.converters().mayShare(held, port.type());
    // BehaviorTree.CPP lets any port name a text entry, and then refuses to write a number to it.
    boolean cannotWrite =
        held == String.class && port instanceof Output && ValueTypes.isPrimitive(port.type());
    Declaration first = typedBy.get(entry);
    if (first != null && (!shares || cannotWrite)) {
      String cause =
          "port %s uses {%s} as %s, but %s at %s uses it as %s"
              .formatted(
                  Wording.quote(port.name()),
                  Wording.shorten(binding.key),
                  port.typeName(),
                  first,
                  first.place(),
                  ValueTypes.nameOf(held));
      clashes.add(new Clash(entry, shares ? Level.ERROR : Level.FATAL, node.spec(), cause));
    }
  }

  private boolean checkLiteral(NodeConfig node, Binding binding, Object given) {
    Port<?> port = binding.port;
    if (port instanceof Output && !ValueTypes.isPrimitive(port.type())) {
      warnOfLiteralOutput(node, port, given);
      return true;
    }
    try {
      binding.value(loader.converters());
    } catch (IllegalArgumentException e) {
      // BehaviorTree.CPP finds a wrong status only in the tick.
      boolean fatal = port.type() != Status.class;
      String text = given.toString();
      findings.add(
          fatal ? Level.FATAL : Level.ERROR,
          node.spec(),
          "port " + Wording.quote(port.name()) + ": " + e.getMessage(),
          port.type().isEnum() || !text.matches("[A-Za-z_@]\\w{0,99}")
              ? ""
              : "for a blackboard key, write \"{" + text + "}\"");
      return !fatal;
    }
    if (port instanceof Output) {
      warnOfLiteralOutput(node, port, given);
    }
    return true;
  }

  private void warnOfLiteralOutput(NodeConfig node, Port<?> port, Object given) {
    boolean isInOut =
        node.type().ports().stream().filter(p -> p.name().equals(port.name())).count() > 1;
    if (!isInOut) {
      findings.add(
          Level.WARNING,
          node.spec(),
          "the output " + Wording.quote(port.name()) + " is not a key, so nothing is written",
          "write \"{" + Wording.shorten(given.toString()) + "}\"");
    }
  }
}
