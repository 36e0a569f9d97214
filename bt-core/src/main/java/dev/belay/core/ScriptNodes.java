package dev.belay.core;

import dev.belay.core.script.BoundScript;
import org.jspecify.annotations.Nullable;

/** Script, ScriptCondition and Precondition. */
final class ScriptNodes {
  static final Input<String> CODE = Port.input("code", String.class, "The script");
  static final Input<String> IF = Port.input("if", String.class, "The script that must be true");
  static final Input<Status> ELSE =
      Port.input("else", Status.class, "What to return if it is false").withDefault(Status.FAILURE);

  private ScriptNodes() {}

  /** The script in a port. One that is in the blackboard is compiled again when it changes. */
  private static final class Code {
    private final NodeConfig config;
    private final Input<String> port;
    private final boolean fixed;
    private String source = "";
    private @Nullable BoundScript script;

    Code(NodeConfig config, Input<String> port) {
      this.config = config;
      this.port = port;
      this.fixed = config.keyOf(port).isEmpty();
      if (config.attribute(port.name()).isEmpty()) {
        throw NodeConfigException.missing(port);
      }
      // When a tree is only checked, its caller may yet supply the key.
      if (fixed || !config.isCheckOnly() || config.tryRead(port) != null) {
        refresh();
      }
      if (fixed && script == null && config.kind() != NodeKind.ACTION) {
        config.reportError("the script is empty", "write a condition");
      }
    }

    private void refresh() {
      String now = config.read(port);
      if (!now.equals(source)) {
        script = config.engine().scripts.bind(now, config);
        source = now;
      }
    }

    @Nullable BoundScript current() {
      if (!fixed) {
        refresh();
      }
      return script;
    }

    boolean test() {
      BoundScript condition = current();
      if (condition == null) {
        throw new IllegalStateException("the script is empty");
      }
      return condition.test();
    }
  }

  static final class Action extends Leaf {
    private final Code code;

    Action(NodeConfig config) {
      super(config);
      code = new Code(config, CODE);
    }

    @Override
    protected Status tick() {
      BoundScript script = code.current();
      if (script != null) {
        script.run();
      }
      return Status.SUCCESS;
    }
  }

  static final class Condition extends Leaf {
    private final Code code;

    Condition(NodeConfig config) {
      super(config);
      code = new Code(config, CODE);
    }

    @Override
    protected Status tick() {
      return Status.of(code.test());
    }
  }

  static final class Precondition extends Decorator {
    private final Code code;

    Precondition(NodeConfig config) {
      super(config);
      code = new Code(config, IF);
    }

    @Override
    protected Status tick() {
      Status otherwise = read(ELSE);
      return childStatus() == Status.RUNNING || code.test() ? tickChild() : otherwise;
    }
  }
}
