package dev.belay.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckCommandTest {
  private static final String[] TRAPS = {"TryFinally", "PauseWhen"};

  @TempDir Path folder;

  private Path tree(String root) throws IOException {
    return Outcome.tree(folder.resolve("t.xml"), root);
  }

  @Test
  void aSoundTreePasses() throws IOException {
    Path tree = tree("<NavigateToPose goal='1;2;0'/>");
    assertThat(Outcome.of("check", tree)).isEqualTo(new Outcome(0, tree + ": ok\n", ""));
  }

  @Test
  void theExamplesPass() throws IOException {
    try (Stream<Path> files = Files.list(Path.of(System.getProperty("belay.root"), "examples"))) {
      assertThat(files.filter(file -> file.toString().endsWith(".xml")))
          .isNotEmpty()
          .allSatisfy(
              file ->
                  assertThat(Outcome.of("check", file).succeeded().err()).doesNotContain(TRAPS));
    }
  }

  private Outcome checkCleanup(String cleanup) throws IOException {
    return Outcome.of(
        "check",
        tree(
            "<TryCatch catch_on_halt='true'><NavigateToPose goal='3;0;0'/>"
                + cleanup
                + "</TryCatch>"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<FollowJointTrajectory joints='shoulder' positions='0' duration='1'/>",
        "<GripperCommand position='0.08'/>",
        "<RosAction action_name='f' type='example_interfaces/action/Fibonacci'/>",
        "<RosService service_name='s' type='std_srvs/srv/Trigger'/>",
        "<RosServiceCondition service_name='s' type='std_srvs/srv/Trigger'/>",
        "<RosWaitForMessage topic_name='t' type='std_msgs/msg/Bool'/>",
        "<WaitForGoalsToStop/>",
        "<CancelSpin/>"
      })
  void aCatchOnHaltThatWaitsForTheRobotIsRefused(String cleanup) throws IOException {
    checkCleanup(cleanup).refused("t.xml:3: error: TryCatch", "needs more", "use TryFinally");
  }

  @Test
  void aCatchOnHaltThatPublishesGetsAWarning() throws IOException {
    String lamp = "<RosPublish topic_name='lamp' type='std_msgs/msg/Bool' message='false'/>";
    assertThat(checkCleanup(lamp).succeeded().err())
        .contains("warning: TryCatch", "may need more", "use TryFinally");
  }

  @Test
  void allErrorsComeAtOnceWithTheirLines() throws IOException {
    Path tree =
        tree(
            """
            <Parallel sucess_count='1'>
            <NavigateToPos/>
            <RosAction action_name='f' type='example_interfaces/action/Fibonacci' goal.ordr='1'/>
            </Parallel>""");
    Outcome outcome = Outcome.of("check", tree).refused("did you mean \"success_count\"?");
    assertThat(outcome.err().lines())
        .satisfiesExactly(
            line -> assertThat(line).startsWith(tree + ":3: error:").contains("sucess_count"),
            line -> assertThat(line).startsWith(tree + ":4: error:").contains("\"NavigateToPose\""),
            line -> assertThat(line).startsWith(tree + ":5: error:").contains("ordr", "\"order\""));
    assertThat(outcome.out()).isEqualTo(tree + ": 3 errors\n");
  }

  @Test
  void aMistakeThatWouldWaitForTheTickIsAnError() throws IOException {
    Outcome.of("check", tree("<Parallel success_count='2'><AlwaysSuccess/></Parallel>"))
        .refused("t.xml:3", "success_count");
  }

  @Test
  void aBadFileDoesNotHideTheNext() throws IOException {
    Path good = tree("<AlwaysSuccess/>");
    Outcome outcome = Outcome.of("check", folder.resolve("gone.xml"), good).refused("gone.xml");
    assertThat(outcome.out()).contains(good + ": ok");
  }

  @Test
  void aKeyThatNothingCreatesIsAWarningUntilItIsSet() throws IOException {
    Path tree = tree("<NavigateToPose goal='{dock}'/>");
    Outcome warned = Outcome.of("check", tree).succeeded();
    assertThat(warned.err()).contains("t.xml:3: warning:", "dock");
    assertThat(warned.out()).endsWith("ok, 1 warning\n");
    assertThat(Outcome.of("check", tree, "--set", "dock=1;2;0").succeeded().err()).isEmpty();
  }

  @Test
  void unknownsAreListedAndTrustedExceptOnBuiltInNodes() throws IOException {
    Outcome outcome =
        Outcome.of(
            "check",
            "--assume-unknown",
            tree("<Sequence><Dance/><Spin grace='1'/><SubTree ID='Gone'/></Sequence>"));
    assertThat(outcome.succeeded().err()).contains("Dance", "grace", "Gone");
    assertThat(outcome.out()).endsWith("ok, 3 taken on trust\n");
    Outcome.of("check", "--assume-unknown", tree("<Sleep msec='1' grace='1'/>")).refused("grace");
  }

  @Test
  void aModelDeclaresNodesAndReplacesNav2s() throws IOException {
    Path models =
        Files.writeString(
            folder.resolve("models.xml"),
            "<root><TreeNodesModel><Action ID='Spin'><input_port name='turns'/></Action></TreeNodesModel></root>");
    Outcome.of("check", "--models", models, tree("<Spin turns='2'/>")).succeeded();
    Outcome.of("check", "--models", models, tree("<Spin spin_dist='2'/>")).refused("spin_dist");
    Outcome.of("check", "--models", folder.resolve("gone.xml"), tree("<Spin/>"))
        .refused("gone.xml");
  }

  @Test
  void anIncludeIsFoundInItsRosPackage() throws IOException {
    Outcome.tree(folder.resolve("install/share/my_robot/trees/Dock.xml"), "<AlwaysSuccess/>");
    Path tree =
        Files.writeString(
            folder.resolve("t.xml"),
            """
            <root BTCPP_format='4'><include ros_pkg='my_robot' path='trees/Dock.xml'/>
            <BehaviorTree ID='Main'><SubTree ID='Dock'/></BehaviorTree></root>""");
    Outcome.in(Map.of("AMENT_PREFIX_PATH", folder.resolve("install").toString()), "check", tree)
        .succeeded();
    Outcome.of("check", tree).refused("my_robot");
  }

  @Test
  void aFoldersTreesMayCallEachOtherAndItsHiddenFilesDoNotCount() throws IOException {
    tree("<SubTree ID='Dock'/>");
    Outcome.tree(folder.resolve("more/Dock.xml"), "<AlwaysSuccess/>");
    Files.writeString(folder.resolve("._t.xml"), "left by a file manager");
    Outcome.of("check", folder).succeeded();
  }

  @ParameterizedTest
  @CsvSource({
    "wild-trees, 25, jazzy",
    "nav2/humble, 13, humble",
    "nav2/jazzy, 13, jazzy",
    "nav2/kilted, 15, kilted",
    "nav2/lyrical, 16, lyrical"
  })
  void otherProjectsTreesPass(String set, int count, String distro) throws IOException {
    String corpus = System.getProperty("belay.corpus", "");
    assumeTrue(!corpus.isEmpty(), "belay.corpus is not set");
    try (Stream<Path> files = Files.walk(Path.of(corpus, set))) {
      assertThat(files.filter(file -> file.toString().matches(".*\\.(xml|btproj)")).sorted())
          .hasSize(count)
          .allSatisfy(
              file ->
                  assertThat(
                          Outcome.of("check", "--assume-unknown", "--distro", distro, file)
                              .succeeded()
                              .err())
                      .doesNotContain(TRAPS));
    }
  }
}
