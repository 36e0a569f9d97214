package dev.belay.cli;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which nodes and messages trees may use. */
final class NodeOptions {
  @Option(
      names = "--plugin",
      paramLabel = "JAR",
      description = "Load your nodes and interfaces from a jar, or from the jars in a folder.")
  private List<Path> plugins = new ArrayList<>();

  @Mixin private InterfaceOptions layouts = new InterfaceOptions();

  /** For trees that will drive other programs. */
  Catalog forRobot(Invocation invocation, GraphOptions graph, @Nullable Duration patience) {
    return new Catalog(
        layouts.exact(invocation, graph, patience), Plugins.open(plugins), invocation);
  }

  /** For trees that are only checked, or that drive the simulated robot. */
  Catalog withoutRobot(Invocation invocation) {
    return new Catalog(layouts.orFallback(invocation), Plugins.open(plugins), invocation);
  }
}
