package dev.belay.core;

import dev.belay.core.load.Place;

/**
 * Where something was written.
 *
 * @param file a path, or a label such as {@code <text>}
 * @param line from 1, or 0 if there is none
 */
public record SourcePosition(String file, int line) {
  static SourcePosition of(Place place) {
    return new SourcePosition(place.file(), place.line());
  }

  @Override
  public String toString() {
    return new Place(file, line).toString();
  }
}
