package dev.belay.core;

import dev.belay.core.Diagnostic.Severity;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Collects diagnostics. One that a subtree's instances repeat is kept once. */
final class Report {
  private final Set<Diagnostic> found = new LinkedHashSet<>();
  private final Set<String> assumed = new HashSet<>();
  private final Map<Severity, Integer> counts = new HashMap<>();

  Report copy() {
    var copy = new Report();
    copy.found.addAll(found);
    copy.assumed.addAll(assumed);
    copy.counts.putAll(counts);
    return copy;
  }

  void add(Severity severity, NodeSpec node, String cause, String suggestion) {
    add(severity, node.position(), node.toString(), cause, suggestion);
  }

  void add(Severity severity, SourcePosition at, String node, String cause, String suggestion) {
    if (isFull(severity) || (severity == Severity.ASSUMED && !assumed.add(at.file() + cause))) {
      return;
    }
    if (found.add(new Diagnostic(severity, at, node, cause, suggestion))) {
      counts.merge(severity, 1, Integer::sum);
      if (isFull(severity)) {
        found.add(new Diagnostic(severity, at, "", "no more of these are listed", ""));
      }
    }
  }

  void fatal(SourcePosition at, String cause, String suggestion) {
    add(Severity.FATAL, at, "", cause, suggestion);
  }

  /**
   * For a tree that is within the limits but too large for the heap. Call it only once what was
   * being built is unreachable.
   */
  void outOfMemory(SourcePosition at) {
    fatal(
        at,
        "the tree does not fit in the heap of " + (Runtime.getRuntime().maxMemory() >> 20) + " MB",
        "make it smaller, or raise -Xmx");
  }

  /** Whether more of this severity would be dropped, so that they need not be worded. */
  boolean isFull(Severity severity) {
    return counts.getOrDefault(severity, 0) >= Limits.DIAGNOSTICS;
  }

  boolean has(Severity severity) {
    return counts.containsKey(severity);
  }

  /** By file, in the order that the files came up, and then by line. */
  List<Diagnostic> sorted() {
    Map<String, Integer> files = new HashMap<>();
    found.forEach(diagnostic -> files.putIfAbsent(diagnostic.position().file(), files.size()));
    return found.stream()
        .sorted(
            Comparator.comparingInt((Diagnostic d) -> files.getOrDefault(d.position().file(), 0))
                .thenComparingInt(d -> d.position().line()))
        .toList();
  }
}
