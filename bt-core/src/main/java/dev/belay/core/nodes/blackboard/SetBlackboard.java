package dev.belay.core.nodes.blackboard;

import dev.belay.core.BlackboardEntry;
import dev.belay.core.Input;
import dev.belay.core.Leaf;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeType;
import dev.belay.core.Port;
import dev.belay.core.Status;
import org.jspecify.annotations.Nullable;

/** Writes text, or a copy of another entry, to an entry. */
public final class SetBlackboard extends Leaf {
  private static final Input<Object> VALUE =
      Port.input("value", Object.class, "Text, or a {key} to copy").required();
  private static final Input<Object> OUTPUT_KEY =
      Port.input("output_key", Object.class, "The key to write, without braces").required();
  private static final Input<String> KEY_TEXT = Port.input(OUTPUT_KEY.name(), String.class, "");

  /** To register. */
  public static final NodeType TYPE =
      NodeType.action("SetBlackboard", config -> new SetBlackboard(config, false))
          .withDescription("Writes text or a copy to an entry.")
          .withPorts(VALUE, OUTPUT_KEY);

  /** The type for version 3, which copies a value of any type and never fails. */
  public static final NodeType VERSION_3 =
      NodeType.action("SetBlackboard", config -> new SetBlackboard(config, true))
          .withDescription("Writes an entry.")
          .withPorts(VALUE, OUTPUT_KEY);

  private final boolean version3;
  private final @Nullable BlackboardEntry source;
  private final @Nullable BlackboardEntry fixedTarget;

  private SetBlackboard(NodeConfig config, boolean version3) {
    super(config);
    this.version3 = version3;
    source = config.keyOf(VALUE).map(config::entryToRead).orElse(null);
    // In version 3, {key} is the entry to write. In version 4 it holds the name of that entry.
    Object key = config.keyOf(OUTPUT_KEY).orElse(null);
    if (key == null) {
      key = config.tryRead(OUTPUT_KEY);
    } else if (!version3) {
      key = null;
    }
    fixedTarget = key == null ? null : config.entryToWrite(key.toString());
  }

  @Override
  protected Status tick() {
    BlackboardEntry target =
        fixedTarget != null ? fixedTarget : config().entryToWrite(read(KEY_TEXT));
    if (source == null) {
      Object value = read(VALUE);
      if (value instanceof String text) {
        target.setLiteral(text);
      } else {
        target.copyIn(value);
      }
      return Status.SUCCESS;
    }
    if (!source.exists()) {
      throw new IllegalStateException(
          "there is no entry \"" + config().keyOf(VALUE).orElseThrow() + "\"");
    }
    return Status.of(target.copyFrom(source, version3) || version3);
  }
}
