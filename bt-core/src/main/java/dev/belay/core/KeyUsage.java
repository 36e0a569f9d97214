package dev.belay.core;

import dev.belay.core.load.Declaration;
import dev.belay.core.load.Findings;
import dev.belay.core.load.Level;
import dev.belay.core.store.Entry;
import dev.belay.core.text.Wording;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Notes who reads and writes each entry while a tree is built, to find the reads that must fail.
 */
final class KeyUsage {
  private record EarlyRead(NodeConfig node, Entry entry, Runnable check) {}

  private final Map<Entry, Declaration> firstReader = new LinkedHashMap<>();
  private final Set<Entry> written = new LinkedHashSet<>();
  private final Set<Entry> writtenByName = new HashSet<>();
  private final List<EarlyRead> earlyReads = new ArrayList<>();

  void read(Entry entry, Declaration reader) {
    firstReader.putIfAbsent(entry, reader);
  }

  void written(Entry entry) {
    written.add(entry);
  }

  /** Notes a write by a node that has no typed port for it, such as SetBlackboard. */
  void writtenByName(Entry entry) {
    written(entry);
    writtenByName.add(entry);
  }

  boolean isWrittenByName(Entry entry) {
    return writtenByName.contains(entry);
  }

  /**
   * If the entry has a value from the start, and turns out to have no writer, runs a check that
   * throws {@link PortException}.
   */
  void checkFirstValue(NodeConfig node, Entry entry, Runnable check) {
    if (entry.value() != null) {
      earlyReads.add(new EarlyRead(node, entry, check));
    }
  }

  private static String remedy(Entry entry) {
    if (entry.key.matches("[A-Z][A-Z0-9_]+")) {
      return "if it is an enum, register it for scripts";
    }
    return entry.owner.isRoot() ? "set it before the tree runs" : "remap it on the SubTree";
  }

  void check(Findings findings) {
    for (EarlyRead read : earlyReads) {
      if (!written.contains(read.entry)) {
        try {
          read.check.run();
        } catch (PortException e) {
          findings.add(Level.ERROR, read.node.spec(), e.detail(), "");
        }
      }
    }
    List<String> known = written.stream().map(entry -> entry.key).distinct().limit(500).toList();
    Set<String> warned = new HashSet<>();
    firstReader.forEach(
        (entry, reader) -> {
          if (entry.value() == null
              && !written.contains(entry)
              && !findings.isFull(Level.WARNING)
              && warned.add(reader.place() + entry.key)) {
            findings.add(
                Level.WARNING,
                reader,
                "the key " + Wording.quote(entry.key) + " is used but never created",
                Wording.didYouMean(entry.key, known, remedy(entry)));
          }
        });
  }
}
