package dev.belay.core.load;

import dev.belay.core.text.Wording;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Collects what is found at load. A finding that a subtree's instances repeat is kept once. */
public final class Findings {
  /** One thing that is wrong or doubtful. */
  public record Finding(Level level, Place place, String node, String cause, String suggestion) {}

  private final Set<Finding> found = new LinkedHashSet<>();
  private final Set<String> assumed = new HashSet<>();
  private final Map<Level, Integer> counts = new HashMap<>();

  public Findings copy() {
    var copy = new Findings();
    copy.found.addAll(found);
    copy.assumed.addAll(assumed);
    copy.counts.putAll(counts);
    return copy;
  }

  /** Notes something about a node. */
  public void add(Level level, Declaration node, String cause, String suggestion) {
    add(level, node.place(), node.toString(), cause, suggestion);
  }

  /** Notes something at any place. {@code node} is the node's label, or empty. */
  public void add(Level level, Place at, String node, String cause, String suggestion) {
    if (isFull(level) || (level == Level.ASSUMED && !assumed.add(at.file() + cause))) {
      return;
    }
    // If the cause quotes a lookalike character, nobody can see what is wrong.
    String advice =
        Stream.of(Wording.lookalikeIn(cause), suggestion)
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining("; "));
    if (found.add(new Finding(level, at, node, cause, advice))) {
      counts.merge(level, 1, Integer::sum);
      if (isFull(level)) {
        found.add(new Finding(level, at, "", "no more of these are listed", ""));
      }
    }
  }

  /** Notes what keeps any tree from being built. */
  public void fatal(Place at, String cause, String suggestion) {
    add(Level.FATAL, at, "", cause, suggestion);
  }

  /**
   * For a tree that is within the limits but too large for the heap. Call it only once what was
   * being built is unreachable.
   */
  public void outOfMemory(Place at) {
    fatal(
        at,
        "the tree does not fit in the heap of " + (Runtime.getRuntime().maxMemory() >> 20) + " MB",
        "make it smaller, or raise -Xmx");
  }

  /** Whether more of this level would be dropped, so that their text need not be built. */
  public boolean isFull(Level level) {
    return counts.getOrDefault(level, 0) >= Limits.DIAGNOSTICS;
  }

  /** Whether anything of this level was found. */
  public boolean has(Level level) {
    return counts.containsKey(level);
  }

  /** By file, in the order that the files came up, and then by line. */
  public List<Finding> sorted() {
    Map<String, Integer> files = new HashMap<>();
    found.forEach(finding -> files.putIfAbsent(finding.place().file(), files.size()));
    return found.stream()
        .sorted(
            Comparator.comparingInt((Finding d) -> files.getOrDefault(d.place().file(), 0))
                .thenComparingInt(d -> d.place().line()))
        .toList();
  }
}
