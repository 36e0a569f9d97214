package dev.belay.rcljava.real;

import dev.belay.msg.Interfaces;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TransportProvider;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The ROS 2 installation that was sourced before the tests started. */
final class Sourced {
  static final Interfaces INTERFACES = Interfaces.resolve(List.of(), null, System.getenv());

  private Sourced() {}

  static Transport open(String node, Reach reach) {
    return TransportProvider.named("rcljava")
        .open(new TransportOptions(NodeName.of(node), reach, INTERFACES, System.getenv()));
  }

  /** A path under each prefix, in the order of overlays. */
  static List<Path> under(String path) {
    return Arrays.stream(System.getenv("AMENT_PREFIX_PATH").split(":"))
        .map(prefix -> Path.of(prefix, path))
        .filter(Files::exists)
        .toList();
  }

  static List<Path> children(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
