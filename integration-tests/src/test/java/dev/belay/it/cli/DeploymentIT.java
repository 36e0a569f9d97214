package dev.belay.it.cli;

import static dev.belay.it.support.Installed.ENDLESS;
import static dev.belay.it.support.Installed.ROOT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.Installed;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The tarball, the ament package and the container's entry point. */
class DeploymentIT {
  @RegisterExtension final Installed installed = new Installed();
  @TempDir Path folder;

  @Test
  void theUnpackedTarballRunsTheDemoOnItsOwnLibraries() throws IOException {
    List<String> packed = installed.run(ROOT.resolve("scripts/dist.sh"), folder).lines().toList();
    Path home = Files.createDirectory(folder.resolve("my belay"));
    installed.run("tar", "-xzf", packed.get(packed.size() - 1), "-C", home, "--strip-components=1");

    ChildProcess demo =
        installed.start(
            Map.of(), "env", "-C", folder, home.resolve("bin/belay"), "demo", "--monitor=0");

    demo.await("goal sent");
    assertThat(Files.readAllLines(Path.of("/proc/" + demo.pid() + "/maps")))
        .filteredOn(line -> line.matches(".*lib(fast|tinyxml|ssl|belay).*"))
        .isNotEmpty()
        .allMatch(line -> line.contains(home.toString()));
    URI page = URI.create(demo.await("Its page stays at (\\S+) until you press Ctrl-C").group(1));
    try (InputStream html = page.toURL().openStream()) {
      assertThat(html).asString(UTF_8).contains("<title>Belay</title>");
    }
    demo.signal("INT");
    assertThat(demo.expectExit(0))
        .containsSubsequence(
            "drive_to_shelf: cancel sent",
            "reach_out: cancel sent",
            "dock: goal sent",
            "dock: goal succeeded",
            "ended with SUCCESS")
        .containsSubsequence("drive_to_shelf: CANCELED, stop confirmed", "dock: goal sent")
        .containsSubsequence("reach_out: CANCELED, stop confirmed", "dock: goal sent")
        .doesNotContain("[WARN]", "[ERROR]");
  }

  @Test
  void colconFindsOnePackageAndInstallsTheCommandWithItsLaunchFiles() {
    // Debian's ament needs Debian's Python, whichever is first on the path.
    installed.run(
        "env",
        "-C",
        folder,
        "colcon",
        "build",
        "--base-paths",
        ROOT,
        "--cmake-args",
        "-DBELAY_BUILD=OFF",
        "-DBELAY_PREPARE=OFF",
        "-DPython3_EXECUTABLE=/usr/bin/python3");

    assertThat(folder.resolve("install").toFile().listFiles(File::isDirectory))
        .extracting(File::getName)
        .containsExactly("belay");
    Path prefix = folder.resolve("install/belay");
    assertThat(prefix.resolve("share/ament_index/resource_index/packages/belay")).exists();
    assertThat(prefix.resolve("lib/belay/belay")).isExecutable();
    for (String name : List.of("mission", "server", "guard", "demo", "node")) {
      installed.run(
          "/usr/bin/python3",
          "-m",
          "py_compile",
          prefix.resolve("share/belay/launch/" + name + ".launch.py"));
    }
    String share = "install/belay/share/belay/";
    String script =
        ". install/setup.sh && belay check "
            + share
            + "examples/demo.xml --ros-args --params-file "
            + share
            + "config/belay.yaml";
    assertThat(installed.run("env", "-C", folder, "sh", "-c", script)).endsWith("demo.xml: ok");
  }

  @Test
  void aMissionEndsWithTheRos2CommandThatStartedIt() throws IOException {
    Path ros2 = Files.writeString(folder.resolve("ros2"), "#!/bin/sh\n\"$@\" &\nwait\n");
    Files.setPosixFilePermissions(ros2, PosixFilePermissions.fromString("rwx------"));
    ChildProcess robot = installed.robot();
    Path mission = Installed.tree(folder.resolve("Mission.xml"), ENDLESS);
    ChildProcess launch =
        installed.start(Map.of(), ros2, Installed.LAUNCHER, installed.joining("run", mission));
    robot.await("spin: accepted");
    List<ProcessHandle> nodes = launch.handle().children().toList();

    launch.signal("TERM");

    try {
      robot.await("spin: CANCELED");
    } finally {
      nodes.forEach(ProcessHandle::destroyForcibly);
    }
  }

  /** As a container does: when the first process ends, the kernel kills all the others. */
  private ChildProcess startContainer() throws IOException {
    assumeTrue(
        installed.start(Map.of(), "unshare", "-rpf", "true").awaitExit() == 0,
        "this user cannot make PID namespaces");
    return installed.start(
        Map.of("PATH", Installed.LAUNCHER.getParent() + ":" + System.getenv("PATH")),
        List.of("unshare", "-rpf", "--kill-child", ROOT.resolve("docker/entrypoint")),
        installed.joining(
            "run",
            Installed.tree(folder.resolve("Mission.xml"), ENDLESS),
            "--stop-timeout",
            30_000));
  }

  @Test
  void stoppingTheContainerCancelsItsGoal() throws IOException {
    ChildProcess robot = installed.robot();
    ChildProcess container = startContainer();
    robot.await("spin: accepted");

    container.handle().children().forEach(ProcessHandle::destroy);

    assertThat(container.expectExit(143)).contains("turn: CANCELED, stop confirmed");
    robot.await("spin: CANCELED");
  }

  @Test
  void theContainerOutlivesTheGuardianOfACrashedJvm() throws IOException {
    ChildProcess robot = installed.robot();
    ChildProcess container = startContainer();
    robot.await("spin: accepted");

    container
        .handle()
        .children()
        .flatMap(ProcessHandle::children)
        .filter(process -> process.info().command().orElse("").endsWith("/java"))
        .forEach(ProcessHandle::destroyForcibly);

    assertThat(container.expectExit(137)).contains("lost its sender, and has ended");
    robot.await("spin: CANCELED");
  }
}
