package dev.belay.core.nodes.blackboard;

import dev.belay.core.BlackboardEntry;
import dev.belay.core.Input;
import dev.belay.core.Memory;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeConfigException;
import dev.belay.core.Port;

/** Tells whether an entry has been written since the last look. */
final class EntryWatch {
  static final Input<Object> ENTRY = Port.input("entry", Object.class, "The key to watch");

  private final BlackboardEntry entry;
  private long seen;

  EntryWatch(NodeConfig config) {
    String text = config.attribute(ENTRY.name()).orElse("");
    if (text.isEmpty()) {
      throw new NodeConfigException("the port \"entry\" is missing", "add entry=\"{key}\"");
    }
    entry = config.entryToRead(config.keyOf(ENTRY).orElse(text));
  }

  boolean changed() {
    if (!entry.exists()) {
      return false;
    }
    long before = seen;
    seen = entry.writeCount();
    return seen != before;
  }

  void remember(Memory memory) {
    seen = memory.keep("seen", seen);
  }
}
