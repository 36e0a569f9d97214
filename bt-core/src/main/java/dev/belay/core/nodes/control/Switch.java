package dev.belay.core.nodes.control;

import dev.belay.core.Control;
import dev.belay.core.Input;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs the child of the first case that equals a variable, or else the last child. */
public final class Switch extends Control {
  private static final Input<String> VARIABLE =
      Port.input("variable", String.class, "The value to match");

  private final List<Input<String>> cases;
  private int running = -1;

  // The texts that were last compared, the variable's at the end, and the case that matched.
  private final @Nullable String[] texts;
  private int match;

  private Switch(NodeConfig config, List<Input<String>> cases) {
    super(config);
    this.cases = cases;
    this.texts = new String[cases.size() + 1];
    this.match = cases.size();
    if (childCount() != texts.length) {
      config.reportError(wrongCount(), "give one child for each case, and a default");
    }
  }

  /** The type with this number of cases, such as Switch2. */
  public static NodeType type(int count) {
    List<Input<String>> cases =
        IntStream.rangeClosed(1, count)
            .mapToObj(
                n -> Port.input("case_" + n, String.class, "The value that selects child " + n))
            .toList();
    return NodeType.control("Switch" + count, config -> new Switch(config, cases))
        .withDescription("Runs the child of the first case that matches, or else the last child.")
        .withPorts(VARIABLE)
        .withPorts(cases);
  }

  @Override
  protected Status tick() {
    if (childCount() != texts.length) {
      throw new IllegalStateException(wrongCount());
    }
    int chosen = choose();
    if (running >= 0 && running != chosen) {
      resetChild(running, "another case matches");
    }
    Status result = tickChild(chosen);
    running = result == Status.RUNNING ? chosen : -1;
    if (result.isCompleted()) {
      resetChildren();
    }
    return result;
  }

  @Override
  protected void onReset() {
    running = -1;
  }

  private int choose() {
    boolean changed = false;
    for (int i = 0; i < texts.length; i++) {
      String text = config().tryRead(i < cases.size() ? cases.get(i) : VARIABLE);
      changed |= !Objects.equals(text, texts[i]);
      texts[i] = text;
    }
    if (changed) {
      match = 0;
      while (match < cases.size() && !same(texts[cases.size()], texts[match])) {
        match++;
      }
    }
    return match;
  }

  private boolean same(@Nullable String a, @Nullable String b) {
    if (a == null || b == null) {
      return false;
    }
    double x = config().numberOf(a);
    double y = config().numberOf(b);
    boolean isNaN = a.strip().equalsIgnoreCase("nan");
    return (a.equals(b) && !isNaN) || x == y || Math.abs(x - y) <= Math.ulp(1f);
  }

  private String wrongCount() {
    return "takes " + texts.length + " children, not " + childCount();
  }

  @Override
  protected void remember(Memory memory) {
    running = memory.keep("running", running);
  }
}
