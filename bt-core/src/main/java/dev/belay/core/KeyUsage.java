package dev.belay.core;

import dev.belay.core.load.Declaration;
import dev.belay.core.load.Findings;
import dev.belay.core.load.Level;
import dev.belay.core.store.Entry;
import dev.belay.core.store.Steps;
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

  private record WrittenPath(String key, Entry base) {}

  private final Map<WrittenPath, Declaration> pathWriters = new LinkedHashMap<>();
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

  /** Notes a write by an output port. */
  void written(Entry entry, Declaration writer) {
    written(entry);
    Entry base = entry.base();
    if (base != null) {
      pathWriters.putIfAbsent(new WrittenPath(entry.key, base), writer);
    }
  }

  /** Whether an entry is a part of another that has a value or a writer. */
  boolean isPart(Entry entry) {
    Entry base = entry.base();
    return base != null
        && !written.contains(entry)
        && (base.value() != null || written.contains(base) || isPart(base));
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
    if (origin(entry).value() != null) {
      earlyReads.add(new EarlyRead(node, entry, check));
    }
  }

  /** The entry that a path starts at; the entry itself if it is not a path. */
  private static Entry origin(Entry entry) {
    Entry base = entry.base();
    return base == null ? entry : origin(base);
  }

  /** In a tree that is only checked, empty text stands for a value that is yet to come. */
  private boolean isSettled(Entry origin, boolean checkOnly) {
    Object first = origin.value();
    return first != null
        && !written.contains(origin)
        && !(checkOnly && origin.owner.isRoot() && first.equals(""));
  }

  /** A key that a node writes is a plain name and not a path, even if it has dots. */
  private void dropWrittenPaths(Findings findings) {
    written.forEach(Entry::dropPath);
    pathWriters.forEach(
        (path, writer) -> {
          if (path.base.value() != null || written.contains(path.base)) {
            findings.add(
                Level.WARNING,
                writer,
                "it writes a key named "
                    + Wording.quote(path.key)
                    + ", and not a part of "
                    + Wording.quote(path.base.key),
                "a path can only be read; write to a key without a dot");
          }
        });
  }

  /**
   * A missing part is no error, since its reader may be in a branch that this value does not take.
   */
  private static void checkPath(Entry path, Declaration reader, Findings findings) {
    try {
      path.read();
    } catch (IllegalArgumentException e) {
      findings.add(
          e instanceof Steps.Malformed ? Level.ERROR : Level.WARNING,
          reader,
          "cannot read {" + path.key + "}: " + e.getMessage(),
          "");
    }
  }

  private static String remedy(Entry entry) {
    if (entry.key.matches("[A-Z][A-Z0-9_]+")) {
      return "if it is an enum, register it for scripts";
    }
    return entry.owner.isRoot() ? "set it before the tree runs" : "remap it on the SubTree";
  }

  void check(Findings findings, boolean checkOnly) {
    dropWrittenPaths(findings);
    for (EarlyRead read : earlyReads) {
      if (isSettled(origin(read.entry), checkOnly) && read.entry.tryRead() != null) {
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
        (named, reader) -> {
          Entry entry = origin(named);
          if (named.base() != null && isSettled(entry, checkOnly)) {
            checkPath(named, reader, findings);
          } else if (entry.value() == null
              && !written.contains(entry)
              && !findings.isFull(Level.WARNING)
              && warned.add(reader.place() + named.key)) {
            findings.add(
                Level.WARNING,
                reader,
                "the key " + Wording.quote(named.key) + " is used but never created",
                Wording.didYouMean(
                    named.key, known, Wording.didYouMean(entry.key, known, remedy(entry))));
          }
        });
  }
}
