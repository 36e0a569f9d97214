package dev.belay.core.load;

import dev.belay.core.text.Wording;
import dev.belay.core.xml.XmlElement;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells whether a file is in version 3 or version 4 of the format. */
public final class Dialect {
  private static final Set<String> VERSION_4_NODES =
      Set.of(
          ("AsyncSequence AsyncFallback SequenceWithMemory ParallelAll TryCatch RunOnce Script"
                  + " ScriptCondition Precondition Sleep UnsetBlackboard LoopInt LoopBool"
                  + " LoopDouble LoopString WasEntryUpdated SkipUnlessUpdated WaitValueUpdate")
              .split(" ", -1));

  /** What only version 3 has, each with what version 4 has in its place. */
  private static final Map<String, String> VERSION_3_NAMES =
      Map.ofEntries(
          Map.entry("SequenceStar", "SequenceWithMemory"),
          Map.entry("SubTreePlus", "SubTree"),
          Map.entry("RetryUntilSuccesful", "RetryUntilSuccessful"),
          Map.entry("BlackboardCheckInt", "Precondition"),
          Map.entry("BlackboardCheckDouble", "Precondition"),
          Map.entry("BlackboardCheckString", "Precondition"),
          Map.entry("BlackboardCheckBool", "Precondition"),
          Map.entry("threshold", "success_count"),
          Map.entry("success_threshold", "success_count"),
          Map.entry("failure_threshold", "failure_count"),
          Map.entry("__shared_blackboard", "_autoremap"),
          Map.entry("__autoremap", "_autoremap"));

  /** A construct that only one version has. */
  private record Mark(String what, int line) {}

  private final Vocabulary vocabulary;
  private @Nullable Mark first3;
  private @Nullable Mark first4;

  /**
   * Version 3 took such braces as part of the key. Its files have them by mistake, so they do not
   * count as a mix of versions.
   */
  private boolean remapsWithBraces;

  private Dialect(Vocabulary vocabulary) {
    this.vocabulary = vocabulary;
  }

  /** Advice for a version 3 name in a version 4 file, if it is one. */
  public static Optional<String> successorOf(String name) {
    return Optional.ofNullable(VERSION_3_NAMES.get(name))
        .map(successor -> "that is from version 3; version 4 has " + Wording.quote(successor));
  }

  /** Returns null, after reporting it, if the file fits neither version. */
  static @Nullable Boolean isVersion3(
      XmlElement root, String file, Vocabulary vocabulary, Findings findings) {
    String format = root.attribute("BTCPP_format");
    if (format != null && !format.strip().matches("[34](\\.[0-9]+)?(\\.[0-9]+)?")) {
      findings.fatal(
          new Place(file, root.line()),
          "unknown BTCPP_format " + Wording.quote(format),
          "use 3 or 4");
      return null;
    }
    if (format != null && format.strip().startsWith("4")) {
      return false;
    }
    var marks = new Dialect(vocabulary);
    if (format != null) {
      marks.first3 = new Mark("BTCPP_format=\"3\"", root.line());
    }
    for (XmlElement tree : root.children()) {
      if (tree.tag().equals("BehaviorTree")) {
        tree.children().forEach(marks::visit);
      }
    }
    if (marks.first3 != null && marks.first4 != null) {
      findings.fatal(
          new Place(file, Math.max(marks.first3.line, marks.first4.line)),
          "the file mixes two versions: %s on line %d is version 3, and %s on line %d is version 4"
              .formatted(
                  marks.first3.what, marks.first3.line, marks.first4.what, marks.first4.line),
          "write it all in version 4, with BTCPP_format=\"4\" on <root>");
      return null;
    }
    return marks.first4 == null && (marks.first3 != null || !marks.remapsWithBraces);
  }

  private void visit(XmlElement element) {
    String tag = element.tag();
    boolean isCall = tag.equals("SubTree") || tag.equals("SubTreePlus");
    String explicitId =
        isCall || !Attributes.KIND_TAGS.contains(tag) ? null : element.attribute("ID");
    String id = explicitId != null ? explicitId : tag;
    boolean isEngines = isCall || vocabulary.of(id, true) == Vocabulary.Meaning.BUILT_IN;
    if (isEngines) {
      note(id, element, VERSION_3_NAMES.containsKey(id), VERSION_4_NODES.contains(id));
    }
    boolean isParallel = isEngines && id.equals("Parallel");
    String[] attributes = element.attributes();
    for (int i = 0; i < attributes.length; i += 2) {
      String name = attributes[i];
      String value = attributes[i + 1].strip();
      note(
          name,
          element,
          (isParallel || (isCall && name.startsWith("__"))) && VERSION_3_NAMES.containsKey(name),
          Attributes.CONDITIONS.contains(name)
              || name.equals(Attributes.AUTOREMAP)
              || (isParallel && (name.equals("success_count") || name.equals("failure_count"))));
      remapsWithBraces |=
          tag.equals("SubTree")
              && Attributes.isPortName(name)
              && Attributes.keyIn(value, false) != null;
      if (Attributes.isPortName(name) && (value.startsWith("{@") || value.equals("{=}"))) {
        note(Wording.shorten(value), element, false, true);
      }
    }
    element.children().forEach(this::visit);
  }

  private void note(String what, XmlElement element, boolean only3, boolean only4) {
    if (only3 && first3 == null) {
      first3 = new Mark(what, element.line());
    }
    if (only4 && first4 == null) {
      first4 = new Mark(what, element.line());
    }
  }
}
