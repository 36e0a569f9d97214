package dev.belay.core;

import org.jspecify.annotations.Nullable;

/** What all nodes of one tree can reach. */
final class TreeContext {
  final Engine engine;
  final Tree tree;
  final boolean checkOnly;

  /** Both are null once the load is over. */
  @Nullable Report report;

  @Nullable KeyUsage keys;

  TreeContext(Engine engine, boolean checkOnly, Report report, KeyUsage keys) {
    this.engine = engine;
    this.tree = new Tree(engine);
    this.checkOnly = checkOnly;
    this.report = report;
    this.keys = keys;
  }

  void report(Diagnostic.Severity severity, NodeSpec spec, String cause, String suggestion) {
    if (report != null) {
      report.add(severity, spec, cause, suggestion);
    }
  }

  void noteRead(Entry entry, NodeSpec reader) {
    if (keys != null) {
      keys.read(entry, reader);
    }
  }

  void noteWrite(Entry entry) {
    if (keys != null) {
      keys.written(entry);
    }
  }
}
