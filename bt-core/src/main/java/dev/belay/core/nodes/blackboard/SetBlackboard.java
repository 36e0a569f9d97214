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

  /** To register. */
  public static final NodeType TYPE =
      NodeType.action("SetBlackboard", config -> new SetBlackboard(config, false))
          .withDescription("Writes text or a copy to an entry.")
          .withPorts(VALUE, OUTPUT_KEY);

  /** Version 3's, which leaves the entry untyped and never fails. */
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
        fixedTarget != null
            ? fixedTarget
            : config().entryToWrite(config().converter().convert(read(OUTPUT_KEY), String.class));
    if (source == null) {
      return store(target, read(VALUE));
    }
    if (!source.exists()) {
      throw new IllegalStateException(
          "there is no entry \"" + config().keyOf(VALUE).orElseThrow() + "\"");
    }
    target.createLike(source);
    return store(target, source.value());
  }

  private Status store(BlackboardEntry target, @Nullable Object value) {
    if (value == null) {
      return Status.of(version3);
    }
    if (version3 && !(value instanceof String && target.isTyped())) {
      target.overwrite(value);
    } else {
      target.copyIn(value);
    }
    return Status.SUCCESS;
  }
}
