package dev.belay.core;

import dev.belay.core.script.Scalars;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs the child of the first case that equals a variable, or else the last child. */
final class Switch extends Control {
  static final Input<String> VARIABLE = Port.input("variable", String.class, "The value to match");

  private final List<Input<String>> cases;
  private int running = -1;

  // The texts that were last compared, the variable's at the end, and what came of them.
  private final @Nullable String[] texts;
  private int match;

  Switch(NodeConfig config, List<Input<String>> cases) {
    super(config);
    this.cases = cases;
    this.texts = new String[cases.size() + 1];
    this.match = cases.size();
    if (childCount() != texts.length) {
      config.reportError(wrongCount(), "give one child for each case, and a default");
    }
  }

  static List<Input<String>> casePorts(int count) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(n -> Port.input("case_" + n, String.class, "The value that selects child " + n))
        .toList();
  }

  @Override
  protected Status tick() {
    if (children.length != texts.length) {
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
      String text = config.tryRead(i < cases.size() ? cases.get(i) : VARIABLE);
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
    return a.equals(b) || Math.abs(number(a) - number(b)) <= Scalars.EPSILON;
  }

  private double number(String text) {
    Number constant = engine.scripts.constant(text);
    Number number = constant != null ? constant : Scalars.numberIn(text);
    return number == null ? Double.NaN : number.doubleValue();
  }

  private String wrongCount() {
    return "takes " + texts.length + " children, not " + childCount();
  }
}
