package dev.belay.rcljava.transport;

import dev.belay.ros2.transport.TransportException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** rcljava's files in the sourced prefixes. An earlier prefix overlays a later one, as in ROS 2. */
record Installation(List<Path> prefixes) {
  static Installation sourced(Map<String, String> environment) {
    return new Installation(paths(environment, "AMENT_PREFIX_PATH"));
  }

  static List<Path> paths(Map<String, String> environment, String variable) {
    return Arrays.stream(environment.getOrDefault(variable, "").split(File.pathSeparator))
        .filter(entry -> !entry.isEmpty())
        .map(entry -> Path.of(entry).toAbsolutePath())
        .toList();
  }

  /**
   * The jars of rcljava and of every package with generated classes.
   *
   * @throws TransportException if rcljava is not among them
   */
  List<Path> jars() {
    Map<Path, List<Path>> byPackage = new LinkedHashMap<>();
    for (Path prefix : prefixes) {
      for (Path folder : children(prefix.resolve("share"))) {
        List<Path> jars = new ArrayList<>(children(folder.resolve("java")));
        jars.removeIf(jar -> !isWanted(folder, jar));
        if (!jars.isEmpty()) {
          byPackage.putIfAbsent(folder.getFileName(), jars);
        }
      }
    }
    for (String needed : List.of("rcljava", "rcljava_common")) {
      if (!byPackage.containsKey(Path.of(needed))) {
        throw new TransportException(
            prefixes.isEmpty()
                ? "rcljava was not found: AMENT_PREFIX_PATH is not set. Source the setup file of"
                    + " the workspace in which ros2_java is built"
                : "rcljava was not found: no prefix of AMENT_PREFIX_PATH has share/%s/java/%s.jar."
                        .formatted(needed, needed)
                    + " Build ros2_java, and source its workspace's setup file");
      }
    }
    return byPackage.values().stream().flatMap(List::stream).toList();
  }

  /** rcljava also installs an old slf4j and two backends, which would fight the application's. */
  private static boolean isWanted(Path folder, Path jar) {
    String pkg = folder.getFileName().toString();
    String file = jar.getFileName().toString();
    return file.equals(pkg + "_messages.jar")
        || (pkg.matches("rcljava(_common)?")
            && (file.equals(pkg + ".jar") || file.matches("commons-lang3.*\\.jar")));
  }

  /** The file of a JNI library, by the name that {@link System#loadLibrary} is given. */
  Optional<Path> library(String name) {
    return prefixes.stream()
        .map(prefix -> prefix.resolve("lib/jni").resolve(System.mapLibraryName(name)))
        .filter(Files::isRegularFile)
        .findFirst();
  }

  private static List<Path> children(Path folder) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (IOException e) {
      throw new TransportException("cannot read " + folder + ": " + e.getMessage(), e);
    }
  }
}
