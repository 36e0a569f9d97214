package dev.belay.it.ros;

import dev.belay.it.support.Installed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Builds the base against the sourced ROS 2, in a folder for each installation. */
final class BaseProgram {
  static final Path SOURCES = Installed.ROOT.resolve("integration-tests/src/test/ros");

  private BaseProgram() {}

  /** Returns the executable, which is compiled only if it is out of date. */
  static Path build() throws IOException {
    Path folder =
        Installed.ROOT.resolve(
            "integration-tests/target/ros-base/%08x".formatted(SourcedRos.prefixPath().hashCode()));
    Path program = Files.createDirectories(folder).resolve("base");
    Path log = folder.resolve("cmake.log");
    if (!Files.exists(program)) {
      String prefixes = SourcedRos.prefixPath().replace(':', ';');
      cmake(log, "-S", SOURCES, "-B", folder, "-DCMAKE_PREFIX_PATH=" + prefixes);
    }
    cmake(log, "--build", folder);
    return program;
  }

  /** Not a {@code ChildProcess}, whose patience a compiler on a small machine can outlast. */
  private static void cmake(Path log, Object... arguments) throws IOException {
    Process cmake =
        new ProcessBuilder(Installed.words("cmake", Installed.words(arguments)))
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    if (cmake.onExit().join().exitValue() != 0) {
      throw new AssertionError("the base does not build:\n" + Files.readString(log));
    }
  }
}
