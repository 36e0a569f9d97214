package dev.belay.msg;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The upstream definitions, which are not part of the repository. */
final class Corpus {
  private Corpus() {}

  static Path prefix(Distro distro) {
    String folder = System.getProperty("belay.corpus", "");
    assumeTrue(!folder.isEmpty(), "belay.corpus is not set");
    return Path.of(folder, "interfaces", distro.id());
  }

  static Interfaces interfaces(Distro distro) {
    return Interfaces.resolve(List.of(prefix(distro)), null, Map.of());
  }
}
