package dev.belay.core;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** The conformance corpus's leaves. They log what happens to them. */
final class Leaves {
  private static final Input<String> SCRIPT = Port.input("script", String.class, "Letters");
  private static final Input<Object> IN = Port.input("in", Object.class, "A key");

  /** Each event is a name, a verb and perhaps a value. */
  final List<List<Object>> events = new ArrayList<>();

  final NodeRegistry registry = new NodeRegistry();

  Leaves() {
    registry
        .register(NodeType.action("Act", Act::new).withPorts(SCRIPT))
        .register(NodeType.condition("Cond", Cond::new).withPorts(SCRIPT))
        .register(NodeType.simpleAction("Probe", node -> probe(node, IN)).withPorts(IN))
        .register(typedProbe("ProbeInt", Integer.class))
        .register(typedProbe("ProbeDouble", Double.class))
        .register(typedProbe("ProbeBool", Boolean.class))
        .register(typedProbe("ProbeString", String.class));
  }

  /** The events since the last call, as in {@code "a start R, a halted"}. */
  String drain() {
    String log =
        events.stream()
            .map(event -> event.stream().map(String::valueOf).collect(Collectors.joining(" ")))
            .collect(Collectors.joining(", "));
    events.clear();
    return log;
  }

  private <T> NodeType typedProbe(String id, Class<T> type) {
    Input<T> in = Port.input("in", type, "");
    Output<T> out = Port.output("out", type, "");
    return NodeType.simpleAction(
            id,
            node -> {
              Status read = probe(node, in);
              if (read == Status.SUCCESS && node.isGiven(out)) {
                node.write(out, node.read(in));
                return Status.of(node.keyOf(out).isPresent());
              }
              return read;
            })
        .withPorts(in, out);
  }

  private Status probe(NodeConfig node, Input<?> in) {
    Object value = node.tryRead(in);
    events.add(Arrays.asList(node.name(), "read", value));
    return Status.of(value != null);
  }

  private Status play(NodeConfig node, String verb, int position) {
    String script = node.read(SCRIPT);
    char letter = script.charAt(position % script.length());
    events.add(List.of(node.name(), verb, String.valueOf(letter)));
    return letter == 'R' ? Status.RUNNING : Status.of(letter == 'S');
  }

  private final class Act extends StatefulAction {
    private int position;

    Act(NodeConfig config) {
      super(config);
    }

    @Override
    protected Status onStart() {
      return play(config(), "start", position++);
    }

    @Override
    protected Status onRunning() {
      return play(config(), "running", position++);
    }

    @Override
    protected void onHalted() {
      events.add(List.of(config().name(), "halted"));
    }
  }

  private final class Cond extends Leaf {
    private int position;

    Cond(NodeConfig config) {
      super(config);
    }

    @Override
    protected Status tick() {
      return play(config(), "check", position++);
    }
  }
}
