package dev.belay.transport.rcl;

import dev.belay.ros2.transport.TransportException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The ROS 2 installation that an environment has sourced. */
record Installation(Map<String, String> environment) {
  private static final Pattern VERSION = Pattern.compile("<version>(\\d+\\.\\d+)");

  String variable(String name) {
    return environment.getOrDefault(name, "").strip();
  }

  /** Whether the dynamic linker will find {@code lib<name>.so} there. */
  boolean hasLibrary(String name) {
    return find("LD_LIBRARY_PATH", "lib" + name + ".so").isPresent();
  }

  /** The major and minor version of rcl, which stay the same throughout a distribution. */
  Optional<String> rclVersion() {
    return find("AMENT_PREFIX_PATH", "share/rcl/package.xml")
        .flatMap(
            manifest -> {
              try {
                return VERSION
                    .matcher(Files.readString(manifest))
                    .results()
                    .findFirst()
                    .map(found -> found.group(1));
              } catch (IOException e) {
                throw new TransportException("cannot read " + manifest + ": " + e.getMessage(), e);
              }
            });
  }

  /** Why a bridge that was built for this version of rcl cannot be loaded, if it cannot. */
  Optional<String> whyNot(Optional<String> builtFor) {
    Optional<String> sourced = rclVersion();
    if (sourced.isEmpty()) {
      return Optional.of(
          "the rcl transport needs ROS 2: source its setup file"
              + (builtFor.isEmpty() ? ", and run make build in that shell" : ""));
    }
    if (!builtFor.equals(sourced)) {
      return Optional.of(
          builtFor
                  .map(
                      version ->
                          "the rcl transport was built for rcl %s, but %s is sourced"
                              .formatted(version, sourced.get()))
                  .orElse("this Belay was built without ROS 2, so it lacks the rcl transport")
              + ": run make build or colcon build in this shell");
    }
    // As it is loaded, librcl ends the whole process if it cannot find the RMW that is named.
    String rmw = variable("RMW_IMPLEMENTATION");
    return rmw.isEmpty() || hasLibrary(rmw)
        ? Optional.empty()
        : Optional.of(
            "RMW_IMPLEMENTATION is %s, but no sourced prefix has lib%s.so".formatted(rmw, rmw));
  }

  private Optional<Path> find(String folders, String file) {
    return Stream.of(variable(folders).split(":", -1))
        .filter(folder -> !folder.isEmpty())
        .map(folder -> Path.of(folder, file))
        .filter(Files::exists)
        .findFirst();
  }

  /** Leaves the environment out, since it may hold secrets. */
  @Override
  public String toString() {
    return "Installation";
  }
}
