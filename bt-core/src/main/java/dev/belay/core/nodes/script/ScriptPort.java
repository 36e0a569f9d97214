package dev.belay.core.nodes.script;

import dev.belay.core.CompiledScript;
import dev.belay.core.Input;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeConfigException;
import dev.belay.core.NodeKind;
import dev.belay.core.Port;
import org.jspecify.annotations.Nullable;

/** The script in a port. A script that is in the blackboard is compiled again when it changes. */
final class ScriptPort {
  static final Input<String> CODE = Port.input("code", String.class, "The script");

  private final NodeConfig config;
  private final Input<String> port;
  private final boolean fixed;
  private String source = "";
  private @Nullable CompiledScript script;

  ScriptPort(NodeConfig config, Input<String> port) {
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
      script = config.compile(now);
      source = now;
    }
  }

  @Nullable CompiledScript current() {
    if (!fixed) {
      refresh();
    }
    return script;
  }

  boolean test() {
    CompiledScript condition = current();
    if (condition == null) {
      throw new IllegalStateException("the script is empty");
    }
    return condition.test();
  }
}
