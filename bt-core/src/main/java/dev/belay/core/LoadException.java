package dev.belay.core;

import java.util.List;
import java.util.stream.Collectors;

/** A tree was refused. The message has one line for each error. */
public final class LoadException extends RuntimeException {
  private final List<Diagnostic> diagnostics;

  LoadException(List<Diagnostic> diagnostics) {
    super(
        diagnostics.stream()
            .filter(Diagnostic::isError)
            .map(Diagnostic::toString)
            .collect(Collectors.joining("\n")));
    this.diagnostics = List.copyOf(diagnostics);
  }

  /** Everything that was found, warnings included, by file and line. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }
}
