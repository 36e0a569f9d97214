package dev.belay.cli.options;

import dev.belay.cli.process.Invocation;
import dev.belay.mission.BelayNodeBuilder;
import dev.belay.mission.StandardNodes;
import dev.belay.msg.Interfaces;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Which nodes and messages trees may use. */
public final class NodeOptions {
  @Option(
      names = "--plugin",
      paramLabel = "JAR",
      description = "Load your nodes and interfaces from a jar, or from the jars in a folder.")
  private List<Path> plugins = new ArrayList<>();

  @Mixin public InterfaceOptions layouts = new InterfaceOptions();

  /** For trees that will drive other programs. */
  public BelayNodeBuilder forRobot(BelayNodeBuilder node, Invocation invocation) {
    return withPlugins(layouts.exact(node, invocation));
  }

  /** For trees that drive the simulated robot. */
  public BelayNodeBuilder withPlugins(BelayNodeBuilder node) {
    Plugins jars = Plugins.open(plugins);
    return node.classLoader(jars.loader()).nodes(jars::register);
  }

  /** For trees that are only checked. */
  public Catalog withoutRobot(Invocation invocation) {
    Plugins jars = Plugins.open(plugins);
    Interfaces interfaces = layouts.orFallback(invocation).withClassLoader(jars.loader());
    return new Catalog(interfaces, StandardNodes.registry(interfaces).install(jars::register));
  }
}
