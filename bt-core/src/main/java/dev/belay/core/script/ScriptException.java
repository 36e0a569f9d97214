package dev.belay.core.script;

import org.jspecify.annotations.Nullable;

/** A script has a syntax error, or failed while it ran. */
public final class ScriptException extends IllegalArgumentException {
  ScriptException(String source, String problem, @Nullable Throwable cause) {
    super("script " + Scalars.describe(source) + ": " + problem, cause);
  }
}
