package dev.belay.core;

import dev.belay.core.script.Scalars;
import org.jspecify.annotations.Nullable;

/** The nodes that write, remove and watch entries. */
final class BlackboardNodes {
  static final Input<Object> ENTRY = Port.input("entry", Object.class, "The key to watch");

  private BlackboardNodes() {}

  /** SetBlackboard. */
  static class SetEntry extends Leaf {
    static final Input<Object> VALUE =
        Port.input("value", Object.class, "Text, or a {key} to copy").required();
    static final Input<Object> OUTPUT_KEY =
        Port.input("output_key", Object.class, "The key to write, without braces").required();

    private final Binding source;
    private final @Nullable Entry fixedTarget;

    SetEntry(NodeConfig config) {
      super(config);
      source = config.binding(VALUE);
      // In version 3, {key} is the entry to write. In version 4 it holds the name of that entry.
      Object key = config.keyOf(OUTPUT_KEY).orElse(null);
      if (key == null) {
        key = config.tryRead(OUTPUT_KEY);
      } else if (!config.spec().isVersion3()) {
        key = null;
      }
      fixedTarget = key == null ? null : blackboard().slot(key.toString());
      if (fixedTarget != null) {
        config.subtree().context.noteWrite(fixedTarget);
      }
    }

    @Override
    protected final Status tick() {
      Entry target = (fixedTarget != null ? fixedTarget : target()).live();
      if (source.entry == null) {
        return store(target, read(VALUE));
      }
      if (!source.entry.isDeclared()) {
        throw new IllegalStateException("there is no entry " + Messages.quote(source.key));
      }
      target.declare(source.entry.live().type());
      return store(target, source.entry.value());
    }

    private Entry target() {
      return blackboard().slot(Scalars.toText(read(OUTPUT_KEY)));
    }

    Status store(Entry target, @Nullable Object value) {
      if (value != null) {
        target.copyIn(value);
      }
      return Status.of(value != null);
    }
  }

  /** UnsetBlackboard. */
  static final class UnsetEntry extends Leaf {
    static final Input<String> KEY =
        Port.input("key", String.class, "The key to remove, without braces").required();

    UnsetEntry(NodeConfig config) {
      super(config);
    }

    @Override
    protected Status tick() {
      blackboard().unset(read(KEY));
      return Status.SUCCESS;
    }
  }

  /** Tells whether an entry has been written since the last look. */
  private static final class Watch {
    private final Entry entry;
    private long seen;

    Watch(NodeConfig config) {
      String text = config.attribute(ENTRY.name()).orElse("");
      if (text.isEmpty()) {
        throw new NodeConfigException("the port \"entry\" is missing", "add entry=\"{key}\"");
      }
      entry = config.blackboard().slot(config.keyOf(ENTRY).orElse(text));
      config.subtree().context.noteRead(entry, config.spec());
    }

    boolean changed() {
      if (!entry.isDeclared()) {
        return false;
      }
      long before = seen;
      seen = entry.live().writes();
      return seen != before;
    }
  }

  /** WasEntryUpdated. */
  static final class WasUpdated extends Leaf {
    private final Watch watch;

    WasUpdated(NodeConfig config) {
      super(config);
      watch = new Watch(config);
    }

    @Override
    protected Status tick() {
      return Status.of(watch.changed());
    }
  }

  /** SkipUnlessUpdated and WaitValueUpdate. */
  static final class WhenUpdated extends Decorator {
    private final Watch watch;
    private final Status otherwise;

    WhenUpdated(NodeConfig config, Status otherwise) {
      super(config);
      this.watch = new Watch(config);
      this.otherwise = otherwise;
    }

    @Override
    protected Status tick() {
      return childStatus() == Status.RUNNING || watch.changed() ? tickChild() : otherwise;
    }
  }
}
