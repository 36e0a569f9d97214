package dev.belay.rcljava.real;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.Transport;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing may crash or end the JVM, which only another JVM can see. */
class ProcessTest {
  @TempDir Path folder;

  private String run(String program, List<Path> libraries, Map<String, String> environment)
      throws Exception {
    String jars =
        Sourced.under("share").stream()
            .flatMap(share -> Sourced.children(share).stream())
            .filter(pkg -> Files.isDirectory(pkg.resolve("java")))
            .flatMap(pkg -> Sourced.children(pkg.resolve("java")).stream())
            .map(Path::toString)
            .filter(jar -> !jar.matches(".*/(slf4j|log4j)[^/]*"))
            .collect(joining(":"));
    Path output = folder.resolve("output");
    ProcessBuilder builder =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.library.path="
                    + libraries.stream().map(Path::toString).collect(joining(":")),
                "-cp",
                System.getProperty("java.class.path") + ":" + jars,
                "dev.belay.rcljava.real.Application",
                program)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    builder.environment().putAll(environment);
    Process process = builder.start();
    try {
      assertThat(process.waitFor(60, TimeUnit.SECONDS)).as("ended").isTrue();
      String text = Files.readString(output, UTF_8);
      assertThat(process.exitValue()).as(text).isZero();
      return text;
    } finally {
      process.destroyForcibly();
    }
  }

  private String run(String program) throws Exception {
    return run(program, Sourced.under("lib/jni"), Map.of());
  }

  @RepeatedTest(3)
  void sharesAnApplicationsNodeAndSurvivesItsShutdown() throws Exception {
    assertThat(run("shared-node"))
        .contains("node /application", "application heard 7", "belay heard 7")
        .containsPattern("refused: .* is closed");
  }

  @Test
  void aNodeOfItsOwnOutlivesTheApplicationsShutdown() throws Exception {
    assertThat(run("own-node")).contains("belay heard 8");
  }

  @RepeatedTest(3)
  void theJvmMayExitWhileMessagesFlow() throws Exception {
    assertThat(run("exit-while-busy")).contains("belay heard 0");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rcl_java__jni",
        "node_impl",
        "context_impl",
        "rcljava__time__jni",
        "clock__jni",
        "integer_range"
      })
  void aMissingLibraryIsAnErrorAndNoExit(String missing) throws Exception {
    Path incomplete = Files.createDirectory(folder.resolve("jni"));
    for (Path libraries : Sourced.under("lib/jni")) {
      for (Path library : Sourced.children(libraries)) {
        Path copy = incomplete.resolve(library.getFileName());
        if (!copy.getFileName().toString().contains(missing) && !Files.exists(copy)) {
          Files.copy(library, copy);
        }
      }
    }

    assertThat(run("own-node", List.of(incomplete), Map.of()))
        .containsPattern("refused: .*" + missing);
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "RMW_IMPLEMENTATION", matches = "rmw_fastrtps.*")
  void listensOnSharedMemoryOnlyIfTheUsersProfileSaysSo() throws Exception {
    Path profile =
        Files.writeString(
            folder.resolve("profile.xml"),
            "<profiles><participant profile_name='mine' is_default_profile='true'><rtps/>"
                + "</participant></profiles>");
    Map<String, String> withProfile = Map.of("FASTRTPS_DEFAULT_PROFILES_FILE", profile.toString());

    assertThat(run("ports")).contains("listens on 0 shared-memory ports");
    assertThat(run("ports", Sourced.under("lib/jni"), withProfile))
        .containsPattern("listens on [1-9] shared-memory ports");
  }

  @Test
  @EnabledIfEnvironmentVariable(named = "RMW_IMPLEMENTATION", matches = "rmw_fastrtps.*")
  void aProfileFileWithNoDefaultParticipantKeepsBelays() throws Exception {
    Path profile =
        Files.writeString(
            folder.resolve("profile.xml"),
            "<profiles><participant profile_name='mine'><rtps/></participant></profiles>");

    assertThat(
            run(
                "ports",
                Sourced.under("lib/jni"),
                Map.of("FASTRTPS_DEFAULT_PROFILES_FILE", profile.toString())))
        .contains("listens on 0 shared-memory ports");
  }

  @Test
  void itNeverJoinsUnsecuredWhenSecurityIsOn() throws Exception {
    Map<String, String> permissive =
        Map.of(
            "ROS_SECURITY_ENABLE",
            "true",
            "ROS_SECURITY_STRATEGY",
            "Permissive",
            "ROS_SECURITY_KEYSTORE",
            folder.toString());

    assertThat(run("graph", Sourced.under("lib/jni"), permissive))
        .containsPattern("refused: .*no such enclave");
  }

  @Test
  void aSourcedRclJavaNeedNotBeOnTheClassPath() {
    try (Transport transport = Sourced.open("plain", Reach.Isolated.fresh())) {
      assertThat(transport.origin().orElseThrow().provider()).isEqualTo("rcljava");
    }
  }

  @Test
  void aMissingMiddlewareIsAnErrorAndNoExit() throws Exception {
    assertThat(run("own-node", Sourced.under("lib/jni"), Map.of("RMW_IMPLEMENTATION", "rmw_no")))
        .contains("refused: RMW_IMPLEMENTATION is rmw_no");
  }
}
