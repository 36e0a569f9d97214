package dev.belay.core;

/**
 * Where something was written.
 *
 * @param file a path, or a label such as {@code <text>}
 * @param line from 1, or 0 if there is none
 */
public record SourcePosition(String file, int line) {
  @Override
  public String toString() {
    return line > 0 ? file + ":" + line : file;
  }
}
