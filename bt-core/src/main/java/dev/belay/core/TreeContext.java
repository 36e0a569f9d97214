package dev.belay.core;

import dev.belay.core.load.Declaration;
import dev.belay.core.load.Findings;
import dev.belay.core.load.Level;
import dev.belay.core.store.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What all nodes of one tree can reach. */
final class TreeContext {
  final Engine engine;
  final Tree tree;
  final boolean checkOnly;

  /** Both are null once the load is over. */
  @Nullable Findings findings;

  @Nullable KeyUsage keys;

  final List<Consumer<Node>> treeChecks = new ArrayList<>();

  TreeContext(Engine engine, boolean checkOnly, Findings findings, KeyUsage keys) {
    this.engine = engine;
    this.tree = new Tree(engine);
    this.checkOnly = checkOnly;
    this.findings = findings;
    this.keys = keys;
  }

  void report(Level severity, Declaration spec, String cause, String suggestion) {
    if (findings != null) {
      findings.add(severity, spec, cause, suggestion);
    }
  }

  void noteRead(Entry entry, Declaration reader) {
    if (keys != null) {
      keys.read(entry, reader);
    }
  }

  void noteWrite(Entry entry) {
    if (keys != null) {
      keys.written(entry);
    }
  }

  void noteWriteByName(Entry entry) {
    if (keys != null) {
      keys.writtenByName(entry);
    }
  }
}
