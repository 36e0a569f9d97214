package dev.belay.benchmarks.halt;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** The CPU time that a virtual machine's host has kept from it, and all its CPU time. */
record Steal(long stolen, long total) {
  private static final int STEAL_COLUMN = 8;

  static Steal soFar() {
    try (Stream<String> stat = Files.lines(Path.of("/proc/stat"))) {
      String[] columns = stat.findFirst().orElseThrow().split(" +", -1);
      return new Steal(
          Long.parseLong(columns[STEAL_COLUMN]),
          Arrays.stream(columns, 1, STEAL_COLUMN + 1).mapToLong(Long::parseLong).sum());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  double percentSince(Steal earlier) {
    return 100.0 * (stolen - earlier.stolen) / (total - earlier.total);
  }
}
