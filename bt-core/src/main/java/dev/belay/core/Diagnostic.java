package dev.belay.core;

import dev.belay.core.load.Findings;
import dev.belay.core.text.Wording;
import java.util.List;
import java.util.Locale;

/**
 * A finding about a tree, made at load.
 *
 * @param node the node's ID, with its name if it has one; empty if no node is concerned
 * @param suggestion what to do about it; may be empty
 */
public record Diagnostic(
    Severity severity, SourcePosition position, String node, String cause, String suggestion) {

  /** How bad a finding is. */
  public enum Severity {
    /** The tree cannot be built. */
    FATAL,
    /**
     * The tree can be built, as in BehaviorTree.CPP, but goes wrong when the node is ticked. Only a
     * lenient loader builds it.
     */
    ERROR,
    /** Probably a mistake. */
    WARNING,
    /** Something unknown that the loader was told to accept. */
    ASSUMED
  }

  static List<Diagnostic> of(Findings findings) {
    return findings.sorted().stream()
        .map(
            found ->
                new Diagnostic(
                    Severity.valueOf(found.level().name()),
                    SourcePosition.of(found.place()),
                    found.node(),
                    found.cause(),
                    found.suggestion()))
        .toList();
  }

  /** Whether this is FATAL or ERROR. */
  public boolean isError() {
    return severity == Severity.FATAL || severity == Severity.ERROR;
  }

  /**
   * One line: {@code file:line: error: node: cause; suggestion}. Control characters are escaped.
   */
  @Override
  public String toString() {
    String label = isError() ? "error" : severity.name().toLowerCase(Locale.ROOT);
    return Wording.oneLine(
        position
            + ": "
            + label
            + ": "
            + (node.isEmpty() ? "" : node + ": ")
            + cause
            + (suggestion.isEmpty() ? "" : "; " + suggestion));
  }
}
