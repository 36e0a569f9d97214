package dev.belay.mission;

import dev.belay.core.Diagnostic;
import java.util.List;

/** A {@link TreeServer} has refused its trees. The message has one line for each error. */
public final class RefusedTreesException extends RuntimeException {
  private final List<Diagnostic> diagnostics;

  RefusedTreesException(String message, List<Diagnostic> diagnostics) {
    super(message);
    this.diagnostics = List.copyOf(diagnostics);
  }

  /** Everything that was found, warnings included, by file and line. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }
}
