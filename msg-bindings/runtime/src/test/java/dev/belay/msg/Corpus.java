package dev.belay.msg;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.stream.Stream;

/** The upstream definitions, which are not part of the repository. */
final class Corpus {
  private Corpus() {}

  static Interfaces interfaces(Distro distro) {
    String folder = System.getProperty("belay.corpus", "");
    assumeTrue(!folder.isEmpty(), "belay.corpus is not set");
    String base = distro == Distro.HUMBLE ? "humble" : "jazzy";
    return Interfaces.of(
        Stream.of(distro.id(), "moveit-" + base, "bond", base)
            .map(name -> Path.of(folder, "interfaces", name))
            .toList(),
        null);
  }
}
