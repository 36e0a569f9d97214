package dev.belay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UsageTest {
  @TempDir Path folder;

  @Test
  void helpListsTheCommandsAndTheExitStatuses() {
    assertThat(Outcome.of("--help").succeeded().out())
        .contains(
            "demo",
            "run",
            "check",
            "sim",
            "serve",
            "nodes",
            "report",
            "3 if a goal may still be running");
  }

  @ParameterizedTest
  @ValueSource(strings = {"demo", "run", "check", "sim", "serve", "ctl", "nodes", "report"})
  void eachCommandHasHelp(String command) {
    assertThat(Outcome.of(command, "--help").succeeded().out())
        .startsWith("Usage: belay " + command);
  }

  @Test
  void noCommandIsAUsageError() {
    Outcome.of().refused("Usage: belay");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          chek t.xml                          | Did you mean: belay check
          run                                 | Missing required parameter: 'TREE'
          run t.xml --distro foxy             | give humble, jazzy, kilted or lyrical
          run t.xml --reach everyone          | give graph, loopback or isolated=KEY
          run t.xml --reach isolated=*        | an isolation key is
          run t.xml --stop-timeout 3.0        | whole number of milliseconds
          run t.xml --sim --tick-period 0     | must be at least 1
          run t.xml --sim --reach graph       | --sim has a network of its own
          run t.xml --fault blocked_path      | add --sim
          run t.xml --set dock                | KEY=VALUE
          run t.xml --ros-args a:=b           | put -r before a remap rule
          run t.xml --sim --ros-args -p stop_timeout:=3.0 | stop_timeout must be a whole number
          run t.xml --ros-args --params-file no.yaml      | no.yaml
          run t.xml --distro jazzy --transport zenoh      | there is no transport "zenoh"
          run t.xml --distro jazzy --transport rcljava    | rcljava
          run t.xml --sim --interfaces nowhere            | nowhere is not a readable folder
          check t.xml --set {dock}=1          | is not a key
          check t.xml --set dock:=1           | is not a key
          sim --reach graph                   | give --distro
          serve nowhere --distro jazzy        | nowhere does not exist
          serve . --when-busy later           | --when-busy
          serve . --queue-limit 5             | needs --when-busy queue
          serve . --when-busy queue --queue-limit 101 | from 1 to 100
          ctl stop                            | there are status, watch
          ctl start                           | start needs a tree
          ctl release                         | release needs the id
          ctl pause /robot1                   | give --node
          ctl list --node 1st                 | is not a ROS name
          ctl cancel --payload 1              | only for start
          ctl start T --payload-file no.yaml  | no.yaml
          nodes --xml --markdown              | not both
          """)
  void badUsageNamesItsCause(String line, String cause) {
    Outcome.of((Object[]) line.split(" ", -1)).refused(cause);
  }

  @Test
  void aRealGraphGetsNoGuessedLayouts() throws IOException {
    Path tree = Outcome.tree(folder.resolve("t.xml"), "<AlwaysSuccess/>");
    Outcome.of("run", tree, "--startup-timeout=1")
        .refused("give --distro humble, jazzy, kilted or lyrical");
    Outcome.of("serve", folder, "--startup-timeout=1")
        .refused("give --distro humble, jazzy, kilted or lyrical");
  }

  @Test
  void aTreesMistakesAreToldTogetherWithTheMissingDistribution() throws IOException {
    Path tree = Outcome.tree(folder.resolve("t.xml"), "<AlwaysSucess/>");
    Outcome.of("run", tree, "--startup-timeout=1")
        .refused("t.xml:3", "AlwaysSucess", "give --distro");
  }

  @Test
  void aValueThatIsSetIsANumberToScriptsAndIsCheckedAgainstItsPorts() throws IOException {
    Path sum = Outcome.tree(folder.resolve("sum.xml"), "<ScriptCondition code='n + 1 == 3'/>");
    Outcome.of("run", "--sim", sum, "--set", "n=2").succeeded();
    Path drive = Outcome.tree(folder.resolve("drive.xml"), "<NavigateToPose goal='{dock}'/>");
    Outcome.of("run", "--sim", drive, "--set", "dock=here").refused("drive.xml:3", "x;y;yaw");
  }

  @Test
  void aFolderWithoutTreesIsNotServed() {
    Outcome.of("serve", folder, "--distro", "jazzy").refused("there is no .xml file");
  }
}
