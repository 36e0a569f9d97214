package dev.belay.core.load;

/** A line of a file, or with line 0 the whole file. */
public record Place(String file, int line) {
  @Override
  public String toString() {
    return line > 0 ? file + ":" + line : file;
  }
}
