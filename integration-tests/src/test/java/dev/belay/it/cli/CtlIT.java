package dev.belay.it.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.Installed;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Signals to {@code belay ctl}, which is given no distribution. */
class CtlIT {
  @RegisterExtension final Installed installed = new Installed();
  @TempDir Path folder;

  private ChildProcess ctl(Object... words) {
    List<String> command = new ArrayList<>(installed.joining("ctl", words));
    command.removeAll(List.of("--distro", "jazzy"));
    return installed.belay(command, "--discovery-timeout", 50_000);
  }

  @Test
  void aMissionEndsWithTheCommandThatStartedItAndNotWithOneThatWatches() throws IOException {
    // The cleanup takes longer than a goal may take to stop.
    Installed.tree(
        folder.resolve("Tidy.xml"),
        "<TryFinally timeout='50000'><Sleep name='work' msec='600000'/><Sleep name='stow' msec='3500'/></TryFinally>");
    Installed.tree(folder.resolve("Rest.xml"), "<Sleep name='rest' msec='600000'/>");
    ChildProcess server =
        installed.belay(
            installed.joining("serve", folder, "--when-busy", "queue", "--no-guardian"));
    ChildProcess first = ctl("start", "Tidy");
    ChildProcess watcher = ctl("watch");
    first.await("RUNNING: work");
    watcher.await("Tidy .* RUNNING: work");

    watcher.signal("INT");
    watcher.expectExit(130);
    assertThat(server.output()).doesNotContain("cleanup begins");

    first.signal("INT");
    server.await("cleanup begins");
    ChildProcess second = ctl("start", "Rest");
    assertThat(first.expectExit(130))
        .contains("STOPPING: stow", "CANCELED: the tree was halted by a cancel")
        .doesNotContain("may still be running");
    server.await("mission CANCELED");

    second.await("RUNNING: rest");
    second.signal("KILL");
    server.await("mission CANCELED");
  }
}
