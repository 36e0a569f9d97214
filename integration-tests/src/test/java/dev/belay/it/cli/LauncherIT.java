package dev.belay.it.cli;

import static dev.belay.it.support.Installed.LAUNCHER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.it.support.Installed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class LauncherIT {
  @RegisterExtension final Installed installed = new Installed();
  @TempDir Path folder;

  @Test
  void theBuildsClassArchiveIsUsed() {
    assertThat(
            installed
                .start(Map.of("BELAY_JAVA_OPTS", "-Xlog:class+load"), LAUNCHER, "--version")
                .expectExit(0))
        .contains("dev.belay.cli.Belay source: shared objects file")
        .containsPattern("(?m)^belay \\d+\\.\\d+");
  }

  @Test
  void aMovedCopyRunsThroughLinksFromAPathWithSpacesAndSaysNothingOfItsStaleArchive()
      throws IOException {
    Path home = folder.resolve("my robot's files");
    installed.run("cp", "-R", LAUNCHER.getParent(), home);
    Files.createSymbolicLink(folder.resolve("first"), folder.relativize(home.resolve("belay")));
    Path link = Files.createSymbolicLink(folder.resolve("second link"), Path.of("first"));
    Path tree =
        Files.move(
            Installed.tree(home.resolve("t.xml"), "<AlwaysSuccess/>"),
            home.resolve("a * tree.xml"));

    assertThat(installed.run(link, "check", tree)).isEqualTo(tree + ": ok");
  }

  @Test
  void aNameBeyondAsciiWorksWithoutALocale() throws IOException {
    Installed.tree(folder.resolve("t.xml"), "<AlwaysSuccess/>");
    // The shell spells the name, since this JVM may have no locale either.
    String script =
        "cd \"$1\"; n=$(printf 'K\\303\\274che.xml'); cp t.xml $n; env -u LANG -u LC_ALL -u LC_CTYPE \"$0\" check $n; rm $n";
    assertThat(installed.run("sh", "-c", script, LAUNCHER, folder)).isEqualTo("Küche.xml: ok");
  }

  @Test
  void anotherCollectorCanBeChosen() {
    var options = Map.of("BELAY_JAVA_OPTS", "-XX:+UseG1GC -Xmx64m -Xlog:gc");

    assertThat(installed.start(options, LAUNCHER, "--version").expectExit(0)).contains("Using G1");
  }

  @Test
  void aMissingJavaIsNamed() {
    assertThat(installed.start(Map.of("JAVA_HOME", "/gone"), LAUNCHER, "demo").expectExit(2))
        .startsWith("belay: there is no /gone/bin/java");
  }

  @Test
  void filesPastTheLimitsAreRefusedInASmallHeap() throws IOException {
    StringBuilder doubling = new StringBuilder("<root BTCPP_format='4' main_tree_to_execute='T0'>");
    for (int i = 0; i < 40; i++) {
      doubling.append(
          "<BehaviorTree ID='T%d'><Sequence><SubTree ID='T%2$d'/><SubTree ID='T%2$d'/></Sequence></BehaviorTree>"
              .formatted(i, i + 1));
    }
    doubling.append("<BehaviorTree ID='T40'><AlwaysSuccess/></BehaviorTree></root>");
    Map<Path, String> refusals =
        Map.of(
            Installed.tree(folder.resolve("big.xml"), "<AlwaysSuccess/>" + " ".repeat(16 << 20)),
                "16 MB",
            Installed.tree(
                    folder.resolve("deep.xml"),
                    "<Inverter>".repeat(100_000)
                        + "<AlwaysSuccess/>"
                        + "</Inverter>".repeat(100_000)),
                "more than 500 deep",
            Installed.tree(
                    folder.resolve("wide.xml"),
                    "<Sequence>" + "<A/>".repeat(3_000_000) + "</Sequence>"),
                "more than 1010000 elements",
            Installed.tree(
                    folder.resolve("script.xml"),
                    "<Script code='a:=" + "(".repeat(10_000) + "1" + ")".repeat(10_000) + "'/>"),
                "nested more than 256",
            Files.writeString(folder.resolve("doubling.xml"), doubling), "more than 1000000 nodes",
            Files.writeString(
                    folder.resolve("cycle.xml"),
                    "<root BTCPP_format='4'><include path='cycle.xml'/></root>"),
                "form a cycle");

    String output =
        installed
            .start(
                Map.of("BELAY_JAVA_OPTS", "-Xmx256m"),
                LAUNCHER,
                "check",
                List.copyOf(refusals.keySet()))
            .expectExit(2);

    refusals.forEach(
        (file, limit) ->
            assertThat(output.lines())
                .anySatisfy(
                    line ->
                        assertThat(line)
                            .startsWith(file.toString())
                            .contains("error:", limit)
                            .hasSizeLessThan(600)));
  }
}
