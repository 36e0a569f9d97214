package dev.belay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.msg.Interfaces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginTest {
  private static final String SERVICES = "META-INF/services/dev.belay.core.NodePlugin";

  @TempDir static Path folder;
  private static Path plugin;

  private final ClassLoader loaderBefore = Thread.currentThread().getContextClassLoader();

  @BeforeAll
  static void buildThePlugin() throws IOException {
    Path source =
        Files.writeString(
            folder.resolve("Mine.java"),
            """
            import dev.belay.core.*;

            public class Mine implements NodePlugin {
              public void register(NodeRegistry registry) {
                registry.register(NodeType.simpleAction("Spin", config -> Status.SUCCESS)
                    .withPorts(Port.input("turns", Integer.class, "Whole turns")));
              }
            }""");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(null, null, null, "-proc:none", source.toString()))
        .isZero();
    plugin =
        jar(
            "plugins/mine.jar",
            Map.of(
                "Mine.class",
                Files.readAllBytes(folder.resolve("Mine.class")),
                SERVICES,
                "Mine\n".getBytes(UTF_8),
                Interfaces.resourceName("my_msgs"),
                "=== my_msgs/action/Pour\nfloat64 litres\n---\n---\n".getBytes(UTF_8)));
  }

  @AfterEach
  void restoreTheLoader() {
    Thread.currentThread().setContextClassLoader(loaderBefore);
  }

  private static Path jar(String name, Map<String, byte[]> entries) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    try (var jar = new JarOutputStream(Files.newOutputStream(file))) {
      for (var entry : entries.entrySet()) {
        jar.putNextEntry(new JarEntry(entry.getKey()));
        jar.write(entry.getValue());
      }
    }
    return file;
  }

  @Test
  void aPluginsNodeReplacesNav2s() throws IOException {
    Path tree = Outcome.tree(folder.resolve("spin.xml"), "<Spin turns='2'/>");
    Outcome.of("check", tree).refused("turns");
    Outcome.of("check", tree, "--plugin", plugin).succeeded();
    Outcome.of("run", "--sim", tree, "--plugin", plugin).succeeded();
    assertThat(Outcome.of("nodes", "Spin", "--plugin", plugin.getParent()).out())
        .contains("Whole turns")
        .doesNotContain("spin_dist");
  }

  @Test
  void aPluginsInterfacesAreFound() throws IOException {
    Path tree =
        Outcome.tree(
            folder.resolve("pour.xml"),
            "<RosAction action_name='pour' type='my_msgs/action/Pour' goal.litres='2'/>");
    Outcome.of("check", tree).refused("my_msgs");
    Outcome.of("check", tree, "--plugin", plugin).succeeded();
  }

  @Test
  void aPluginThatCannotBeUsedSaysWhy() throws IOException {
    Outcome.of("nodes", "--plugin", folder.resolve("gone.jar")).refused("gone.jar does not exist");
    Outcome.of("nodes", "--plugin", folder.resolve("Mine.java")).refused("is not a readable jar");
    Outcome.of("nodes", "--plugin", jar("bare.jar", Map.of("a.txt", new byte[0])))
        .refused(SERVICES);
    Outcome.of("nodes", "--plugin", jar("typo.jar", Map.of(SERVICES, "Mien".getBytes(UTF_8))))
        .refused("Mien");
  }
}
