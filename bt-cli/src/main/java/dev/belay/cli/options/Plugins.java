package dev.belay.cli.options;

import dev.belay.cli.process.BadInput;
import dev.belay.core.NodePlugin;
import dev.belay.core.NodeRegistry;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/**
 * The user's jars. They share one class loader, which lives as long as the process.
 *
 * @param loader finds the plugins' classes and their interface definitions
 */
record Plugins(ClassLoader loader) {
  private static final String NODES = "META-INF/services/" + NodePlugin.class.getName();
  private static final String INTERFACES = "META-INF/belay/interfaces/";

  /** Opens jars, and the jars directly in folders. Some may be only libraries of the others. */
  static Plugins open(List<Path> paths) {
    ClassLoader belay = Plugins.class.getClassLoader();
    if (paths.isEmpty()) {
      return new Plugins(belay);
    }
    List<URL> jars = new ArrayList<>();
    boolean useful = false;
    for (Path jar : paths.stream().flatMap(path -> jarsAt(path).stream()).toList()) {
      try (JarFile file = new JarFile(jar.toFile())) {
        useful |=
            file.getEntry(NODES) != null
                || file.stream().anyMatch(entry -> entry.getName().startsWith(INTERFACES));
        jars.add(jar.toUri().toURL());
      } catch (IOException e) {
        throw new BadInput("the plugin " + jar + " is not a readable jar: " + e.getMessage(), e);
      }
    }
    if (!useful) {
      throw new BadInput(
          "no plugin is in " + paths + ": a jar must name its NodePlugin class in " + NODES);
    }
    return new Plugins(new URLClassLoader("plugins", jars.toArray(URL[]::new), belay));
  }

  private static List<Path> jarsAt(Path path) {
    if (!Files.exists(path)) {
      throw new BadInput("the plugin " + path + " does not exist");
    }
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    try (Stream<Path> files = Files.list(path)) {
      return files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
    } catch (IOException e) {
      throw new BadInput("the plugin folder " + path + " cannot be read", e);
    }
  }

  void register(NodeRegistry registry) {
    if (!(loader instanceof URLClassLoader)) {
      return;
    }
    // A plugin's own libraries look for their services through the thread's loader.
    Thread.currentThread().setContextClassLoader(loader);
    try {
      registry.loadPlugins(loader);
    } catch (ServiceConfigurationError | LinkageError | RuntimeException e) {
      String cause = e.getCause() == null ? "" : " (" + e.getCause() + ")";
      throw new BadInput("a plugin cannot be loaded: " + e + cause, e);
    }
  }
}
