package dev.belay.core;

import dev.belay.core.Diagnostic.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Binds a node's ports to entries and constants, and reports what is wrong with them. */
final class PortCheck {

  private final TreeLoader loader;
  private final Report report;
  private final KeyUsage keys;

  PortCheck(TreeLoader loader, Report report, KeyUsage keys) {
    this.loader = loader;
    this.report = report;
    this.keys = keys;
  }

  /** Returns whether the node's constructor can rely on its ports. */
  boolean bind(NodeConfig node) {
    NodeSpec spec = node.spec();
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
          report.add(Severity.FATAL, spec, Messages.causeOf(e), e.suggestion());
          sound = false;
        }
      }
    }
    node.bindings = ports.isEmpty() ? Binding.NONE : new Binding[ports.size()];
    for (int i = 0; i < ports.size(); i++) {
      Port<?> port = ports.get(i);
      Object given = spec.valueFor(port);
      Binding binding = Binding.of(port, given, node.blackboard(), spec.isVersion3());
      node.bindings[i] = binding;
      if (binding.entry != null) {
        declare(node, binding, binding.entry);
      } else if (given != null) {
        sound &= checkLiteral(node, binding, given);
      } else if (port instanceof Input<?> input && input.isRequired()) {
        NodeConfigException missing = NodeConfigException.missing(port);
        report.add(Severity.ERROR, spec, Messages.causeOf(missing), missing.suggestion());
      }
    }
    return sound;
  }

  /** A node that is taken on trust may write any key that it mentions. */
  void trust(NodeConfig node, int attribute) {
    if (node.spec().attributeValue(attribute) instanceof String text) {
      String key = Attributes.keyOfPort(node.spec().attributeName(attribute), text, true);
      if (key != null) {
        keys.written(node.blackboard().slot(key));
      }
    }
  }

  /** Editors' attributes are ignored, but a guard that is one letter off must not be. */
  void checkEditorAttributes(NodeSpec spec) {
    for (int i = 0; i < spec.attributeCount(); i++) {
      String name = spec.attributeName(i);
      if (name.startsWith("_") && !name.startsWith("__") && !Conditions.NAMES.contains(name)) {
        String meant = Messages.nearest(name, Conditions.NAMES, name.length() > 5 ? 1 : 0);
        if (meant == null && spec.subtreeTag != null) {
          meant = Messages.nearest(name, List.of(Attributes.AUTOREMAP), 1);
        }
        if (meant != null) {
          report.add(
              Severity.ERROR,
              spec,
              "unknown attribute " + Messages.quote(name),
              Messages.didYouMean(meant));
        }
      }
    }
  }

  private void reportUnknown(NodeConfig node, int attribute) {
    NodeType type = node.type();
    String name = node.spec().attributeName(attribute);
    Severity severity = type.isBuiltIn() ? Severity.FATAL : loader.unknownSeverity();
    if (severity == Severity.FATAL && name.contains(".") && !type.hasDynamicPorts()) {
      // BehaviorTree.CPP passes over a name with a dot.
      severity = Severity.ERROR;
    }
    trust(node, attribute);
    if (report.isFull(severity)) {
      return;
    }
    List<String> known = type.ports().stream().map(Port::name).distinct().toList();
    String choices =
        known.isEmpty() ? "it has no ports" : "its ports are " + String.join(", ", known);
    String suggestion =
        Dialect.successorOf(name)
            .filter(advice -> type.isBuiltIn() && type.id().equals("Parallel"))
            .or(
                () ->
                    Optional.ofNullable(Messages.nearest("_" + name, Conditions.NAMES, 0))
                        .or(() -> Optional.of("_" + name).filter(Conditions.NAMES::contains))
                        .map(Messages::didYouMean))
            .orElseGet(() -> Messages.didYouMean(name, known, choices));
    String owner = severity == Severity.ASSUMED ? " of " + type.id() : "";
    report.add(severity, node.spec(), "unknown port " + Messages.quote(name) + owner, suggestion);
  }

  private void declare(NodeConfig node, Binding binding, Entry entry) {
    Port<?> port = binding.port;
    if (port instanceof Output) {
      keys.written(entry);
    } else {
      keys.read(entry, node.spec());
      if (entry.value() != null && port.type() != String.class) {
        keys.readsFirstValue(node, binding);
      }
    }
    Class<?> held = entry.type();
    if (!entry.isDeclared()) {
      entry.declare(port.type());
      keys.typed(entry, node.spec());
    } else if (held != null && held != port.type()) {
      checkType(node, binding, entry, held);
    }
  }

  private void checkType(NodeConfig node, Binding binding, Entry entry, Class<?> held) {
    Port<?> port = binding.port;
    // A Switch compares the text of any value.
    boolean readsAnything =
        node.type().isBuiltIn() && port instanceof Input && port.type() == String.class;
    boolean shares = readsAnything || node.conversions().mayShare(held, port.type());
    // BehaviorTree.CPP lets any port name a text entry, and then refuses to write a number to it.
    boolean cannotWrite =
        held == String.class && port instanceof Output && Conversions.isPrimitive(port.type());
    NodeSpec first = keys.typedBy(entry);
    if (!shares && first == null) {
      // The type was only guessed, from a literal.
      entry.dropType();
    } else if (first != null && (!shares || cannotWrite)) {
      report.add(
          shares ? Severity.ERROR : Severity.FATAL,
          node.spec(),
          "port %s uses {%s} as %s, but %s at %s uses it as %s"
              .formatted(
                  Messages.quote(port.name()),
                  Messages.shorten(binding.key),
                  port.typeName(),
                  first,
                  first.position(),
                  Conversions.nameOf(held)),
          "use two keys");
    }
  }

  private boolean checkLiteral(NodeConfig node, Binding binding, Object given) {
    Port<?> port = binding.port;
    if (port instanceof Output && !Conversions.isPrimitive(port.type())) {
      warnOfLiteralOutput(node, port, given);
      return true;
    }
    try {
      binding.value(node.conversions());
    } catch (IllegalArgumentException e) {
      // BehaviorTree.CPP finds a wrong status only in the tick.
      boolean fatal = port.type() != Status.class;
      String text = given.toString();
      report.add(
          fatal ? Severity.FATAL : Severity.ERROR,
          node.spec(),
          "port " + Messages.quote(port.name()) + ": " + e.getMessage(),
          port.type().isEnum() || !text.matches("[A-Za-z_@]\\w{0,99}")
              ? ""
              : "for a blackboard key, write \"{" + text + "}\"");
      return !fatal;
    }
    if (port instanceof Output) {
      warnOfLiteralOutput(node, port, given);
    } else {
      checkExact(node, port.name(), given, port.type());
    }
    return true;
  }

  private void warnOfLiteralOutput(NodeConfig node, Port<?> port, Object given) {
    boolean isInOut =
        node.type().ports().stream().filter(p -> p.name().equals(port.name())).count() > 1;
    if (!isInOut) {
      report.add(
          Severity.WARNING,
          node.spec(),
          "the output " + Messages.quote(port.name()) + " is not a key, so nothing is written",
          "write \"{" + Messages.shorten(given.toString()) + "}\"");
    }
  }

  /**
   * BehaviorTree.CPP reads "1,5" as 1. So does a loader that is not strict, but it is a mistake.
   */
  static void checkExact(NodeConfig node, String port, Object given, Class<?> type) {
    if (given instanceof String && Conversions.isNumeric(type)) {
      try {
        node.conversions().exact().convert(given, type, null);
      } catch (IllegalArgumentException e) {
        node.reportError("port " + Messages.quote(port) + ": " + e.getMessage(), "");
      }
    }
  }
}
