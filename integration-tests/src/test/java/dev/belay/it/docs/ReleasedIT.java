package dev.belay.it.docs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.Installed;
import dev.belay.it.support.NetworkNamespace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Programs that follow the manual of 513fb56 compile and run on today's jars. */
class ReleasedIT {
  private static final Path SOURCES = Installed.ROOT.resolve("integration-tests/src/test");
  private static final String CLASS_PATH = System.getProperty("java.class.path");
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin", "java").toString();

  @RegisterExtension final Installed installed = new Installed();
  @TempDir Path folder;

  @Test
  void theManualsSamplesRun() throws IOException {
    compile(
        "-cp",
        CLASS_PATH,
        released("Main.java"),
        released("Samples.java"),
        released("RecordSample.java"));
    for (String tree : List.of("laps.xml", "mission.xml")) {
      Files.copy(released(tree), folder.resolve(tree));
    }

    // The samples join the graph and take a fixed port.
    try (NetworkNamespace host = NetworkNamespace.create();
        ChildProcess samples =
            host.start(
                Installed.words(
                    "env",
                    "-i",
                    "-C",
                    folder,
                    "PATH=" + System.getenv("PATH"),
                    JAVA,
                    "-XX:TieredStopAtLevel=1",
                    "-cp",
                    folder + ":" + CLASS_PATH,
                    "Main"),
                Map.of())) {
      samples.await("^SUCCESS$");
      samples.await("all samples ran");
      samples.expectExit(0);
    }
    assertThat(folder.resolve("run.html")).isNotEmptyFile();
  }

  @Test
  void theSamplesForRclJavaCompile() {
    assumeTrue(!JavaSamples.RCLJAVA_PREFIXES.isEmpty(), "this build has no rcljava");

    compile("-cp", JavaSamples.classPath(), released("RclJavaSamples.java"));
  }

  @Test
  void theConsumerProjectRunsOnTheModulePath() throws IOException {
    Path sources = SOURCES.resolve("consumer/src/main/java");
    compile(
        "-p",
        libraries(),
        sources.resolve("module-info.java"),
        sources.resolve("example/Main.java"));

    assertThat(
            installed.run(
                JAVA,
                "-p",
                folder + ":" + libraries(),
                "--add-modules=ALL-MODULE-PATH",
                "-m",
                "example/example.Main"))
        .contains("The tree ended with SUCCESS");
  }

  @Test
  void aModuleNeedsOnlyTheFrontDoor() throws IOException {
    Path sources = SOURCES.resolve("modular");
    compile("-p", libraries(), sources.resolve("module-info.java"), sources.resolve("Main.java"));

    assertThat(
            installed.run(
                JAVA,
                "-p",
                folder + ":" + libraries(),
                "-m",
                "modular/modular.Main",
                released("laps.xml")))
        .contains("the tree ended with SUCCESS", "the page has d3-hierarchy: true");
  }

  @Test
  void theLibrariesExportOnlyWhatUsersNeed() throws IOException {
    Path[] jars = Stream.of(libraries().split(":", -1)).map(Path::of).toArray(Path[]::new);

    assertThat(
            ModuleFinder.of(jars).findAll().stream()
                .flatMap(module -> module.descriptor().exports().stream())
                .filter(exports -> !exports.isQualified())
                .map(ModuleDescriptor.Exports::source)
                .filter(name -> name.matches("dev.belay.(?!interfaces).*"))
                .map(name -> name.substring("dev.belay.".length())))
        .containsExactlyInAnyOrder(
            "core",
            "core.time",
            "core.value",
            "msg",
            "msg.definition",
            "ros2",
            "ros2.action",
            "ros2.graph",
            "ros2.guardian",
            "ros2.node",
            "ros2.nodes",
            "ros2.tf",
            "ros2.time",
            "ros2.transport",
            "transport.fastdds",
            "rcljava.mapping",
            "transport.rcl",
            "nav2",
            "sim.kit",
            "sim.robot",
            "monitor",
            "mission",
            "mission.navigator",
            "mission.operator");
  }

  private static Path released(String name) {
    return SOURCES.resolve("released").resolve(name);
  }

  /** The jars of the packaged command, but for its own. */
  private static String libraries() throws IOException {
    try (Stream<Path> jars = Files.list(Installed.LAUNCHER.resolveSibling("jars"))) {
      return jars.filter(jar -> !jar.endsWith("belay-cli.jar"))
          .map(Path::toString)
          .collect(Collectors.joining(":"));
    }
  }

  private void compile(Object... arguments) {
    var errors = new ByteArrayOutputStream();
    String[] words =
        Installed.words("-proc:none", "-d", folder, List.of(arguments)).toArray(String[]::new);
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, errors, words))
        .as("%s", errors)
        .isZero();
  }
}
