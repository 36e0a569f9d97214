package dev.belay.msg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.belay.msg.definition.InterfaceException;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class InterfacesTest {
  private final Interfaces jazzy = Interfaces.bundled(Distro.JAZZY);
  @TempDir Path root;

  @Test
  void flagsComeBeforeTheEnvironmentAndThatBeforeTheBundle() throws IOException {
    write("flag/share/a/msg/T.msg", "int8 from_flag");
    write("ament/share/a/msg/T.msg", "int8 from_ament");
    write("ament/share/a/msg/Other.msg", "");
    write("ament/share/std_msgs/msg/Bool.msg", "int8 from_ament");
    write("ament/share/geometry_msgs/package.xml", "no definitions here");
    String path =
        root.resolve("gone") + File.pathSeparator + File.pathSeparator + root.resolve("ament");

    Interfaces found =
        Interfaces.resolve(
            List.of(root.resolve("flag")),
            Distro.HUMBLE,
            Map.of("AMENT_PREFIX_PATH", path, "ROS_DISTRO", "rolling"));

    assertThat(found.message("a/T").has("from_flag")).isTrue();
    assertThat(found.message("std_msgs/Bool").has("from_ament")).isTrue();
    assertThat(found.message("geometry_msgs/Point").has("x")).isTrue();
    assertThat(found.message("rmw_dds_common/Gid").typeOf("data")).hasToString("char[24]");
    assertThat(found.prefixes()).containsExactly(root.resolve("flag"), root.resolve("ament"));
    assertThatThrownBy(() -> found.message("a/Other"))
        .hasMessageContaining(root.resolve("flag").toString());
  }

  @Test
  void aLayoutIsNeverGuessed() throws IOException {
    write("rolling/share/a/msg/T.msg", "");
    Interfaces sourced =
        Interfaces.resolve(
            List.of(),
            null,
            Map.of(
                "ROS_DISTRO", "rolling", "AMENT_PREFIX_PATH", root.resolve("rolling").toString()));

    assertThatThrownBy(() -> Interfaces.resolve(List.of(), null, Map.of("AMENT_PREFIX_PATH", "")))
        .hasMessageContainingAll("--distro", "--interfaces");
    assertThatThrownBy(() -> Interfaces.resolve(List.of(), null, Map.of("ROS_DISTRO", "rolling")))
        .hasMessageContaining("\"rolling\"");
    assertThatThrownBy(() -> sourced.action("nav2_msgs/Spin"))
        .hasMessageContaining("was not found");
    assertThat(Interfaces.resolve(List.of(), null, Map.of("ROS_DISTRO", "humble")).distro())
        .isEqualTo(Distro.HUMBLE);
    assertThat(Interfaces.resolve(List.of(), null, Map.of(), Distro.JAZZY).distro())
        .isEqualTo(Distro.JAZZY);
  }

  @Test
  void anUnknownDistributionGetsOnlyThePackagesThatNeverChanged() {
    Map<String, String> sourced =
        Map.of("ROS_DISTRO", "rolling", "AMENT_PREFIX_PATH", root.toString());
    Interfaces rolling = Interfaces.resolve(List.of(), null, sourced, Distro.JAZZY);

    assertThat(rolling.distro()).isNull();
    assertThat(rolling.action("btcpp_ros2_interfaces/ExecuteTree"))
        .isEqualTo(jazzy.action("btcpp_ros2_interfaces/ExecuteTree"));
    for (String changed : List.of("nav2_msgs", "control_msgs", "moveit_msgs", "service_msgs")) {
      assertThat(rolling.types(changed)).as(changed).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aPrefixsNav2TellsItsDistribution(Distro distro) throws IOException {
    String definition = Interfaces.bundled(distro).export("nav2_msgs");
    for (String entry : definition.substring(4).split("\n=== ", -1)) {
      String[] nameAndText = (entry + "\n").split("\n", 2);
      write("share/" + nameAndText[0] + "." + nameAndText[0].split("/", -1)[1], nameAndText[1]);
    }
    assertThat(Interfaces.resolve(List.of(root), null, Map.of(), Distro.JAZZY).distro())
        .isEqualTo(distro);

    write("share/nav2_msgs/action/NavigateThroughPoses.action", "int8 of_no_release\n---\n---");
    assertThat(Interfaces.resolve(List.of(root), null, Map.of(), Distro.JAZZY).distro()).isNull();
  }

  @Test
  void aTypeThatADistributionRemovedIsNotInItsBundle() {
    assertThat(jazzy.types("nav2_msgs")).contains("nav2_msgs/msg/MissedWaypoint");
    assertThatThrownBy(() -> Interfaces.bundled(Distro.LYRICAL).message("nav2_msgs/MissedWaypoint"))
        .hasMessageContaining("unknown type");
  }

  @Test
  void aDistroThatContradictsTheSourcedOneIsRefused() {
    Map<String, String> sourced =
        Map.of("ROS_DISTRO", "jazzy", "AMENT_PREFIX_PATH", root.toString());

    assertThatThrownBy(() -> Interfaces.resolve(List.of(), Distro.HUMBLE, sourced))
        .hasMessageStartingWith("--distro is humble, but ROS 2 jazzy is sourced");
    assertThat(Interfaces.resolve(List.of(), Distro.JAZZY, sourced).prefixes())
        .containsExactly(root);
    assertThat(Interfaces.resolve(List.of(), Distro.HUMBLE, Map.of("ROS_DISTRO", "jazzy")).distro())
        .isEqualTo(Distro.HUMBLE);
  }

  @Test
  void aWrongPrefixIsRefusedRatherThanPassedOver() throws IOException {
    write("src/a/msg/T.msg", "");

    assertThatThrownBy(
            () -> Interfaces.resolve(List.of(root.resolve("typo")), Distro.JAZZY, Map.of()))
        .hasMessageContaining("not a readable folder");
    assertThatThrownBy(
            () -> Interfaces.resolve(List.of(root.resolve("src")), Distro.JAZZY, Map.of()))
        .hasMessageContaining("not an install prefix");
  }

  @Test
  void readsAColconInstallFolder() throws IOException {
    write("a/share/a/srv/T.srv", "\uFEFFint8 x\r\n---\r\n");
    write("a/share/a/srv/T_Request.msg", "int8 x");
    write("a/share/a/msg/Raw.idl", "");
    Files.writeString(root.resolve("a/share/a/msg/Wide.msg"), "int8 x", StandardCharsets.UTF_16);
    Interfaces found = Interfaces.resolve(List.of(root), null, Map.of());

    assertThat(found.service("a/T").request().has("x")).isTrue();
    assertThat(found.types("a")).containsExactly("a/msg/Wide", "a/srv/T");
    assertThatThrownBy(() -> found.message("a/Raw")).hasMessageContaining("Raw.idl");
    assertThatThrownBy(() -> found.message("a/Wide")).hasMessageContaining("not UTF-8");
  }

  @Test
  void definitionsMayLieInSubfolders() throws IOException {
    write(
        "share/ament_index/resource_index/rosidl_interfaces/a",
        "msg/Cell.idl\npower/Cell.msg\nsrv/T_Request.msg");
    write("share/a/msg/Cell.idl", "");
    write("share/a/power/Cell.msg", "float32 volts");
    write("share/a/srv/T_Request.msg", "");
    write("share/a/srv/power/T.srv", "Cell cell\n---");
    write("share/a/msg/one/Twice.msg", "");
    write("share/a/msg/two/Twice.msg", "");
    Interfaces found = Interfaces.resolve(List.of(root), null, Map.of());

    assertThat(found.service("a/T").request().has("cell.volts")).isTrue();
    assertThat(found.types("a")).containsExactly("a/msg/Cell", "a/msg/Twice", "a/srv/T");
    assertThatThrownBy(() -> found.message("a/Twice")).hasMessageContainingAll("one", "two");
  }

  @ParameterizedTest
  @EnumSource(Distro.class)
  void shapesAreBundled(Distro distro) {
    assertThat(Interfaces.bundled(distro).message("shape_msgs/SolidPrimitive").typeOf("dimensions"))
        .hasToString("float64[<=3]");
  }

  @Test
  void anExportedPackageIsFoundOnTheClassPathBehindThePrefixes() throws IOException {
    write("src/msg/T.msg", "string s \"a#b\" # comment\n\n");
    write("prefix/share/a/msg/T.msg", "int8 installed");
    Interfaces source = jazzy.withPackage("a", root.resolve("src"));
    write("jar/" + Interfaces.resourceName("a"), source.export("a"));

    try (URLClassLoader jar = new URLClassLoader(new URL[] {root.resolve("jar").toUri().toURL()})) {
      assertThat(jazzy.withClassLoader(jar).message("a/T")).isEqualTo(source.message("a/T"));
      assertThat(
              Interfaces.of(List.of(root.resolve("prefix")), null)
                  .withClassLoader(jar)
                  .message("a/T")
                  .has("installed"))
          .isTrue();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "std_msgs/Header",
        " std_msgs/msg/Header ",
        "std_msgs::msg::Header",
        "std_msgs/msg/Header.msg"
      })
  void takesNamesAsPeopleTypeThem(String name) {
    assertThat(jazzy.message(name)).isSameAs(jazzy.message("std_msgs/msg/Header"));
    assertThat(MessageType.dynamic(name).name()).isEqualTo("std_msgs/msg/Header");
  }

  @Test
  void thePartsOfAnActionHaveNames() {
    MessageLayout request = jazzy.message("nav2_msgs/Spin_SendGoal_Request");

    assertThat(jazzy.service("nav2_msgs/action/Spin_SendGoal").request()).isSameAs(request);
    assertThat(request.typeOf("goal")).isSameAs(jazzy.action("nav2_msgs/Spin").goal());
  }

  @ParameterizedTest
  @CsvSource({
    "geometry_msgs/PoseStampd, did you mean \"PoseStamped\"?",
    "geometry_msg/Pose, did you mean \"geometry_msgs\"?",
    "my_robot/Thing, source its workspace",
    "nav2_msgs/Spin, there is only \"nav2_msgs/action/Spin\"",
    "nav2_msgs/action/Spin, is not a message",
    "nav2_msgs/action/Spin_Gaol, did you mean \"nav2_msgs/action/Spin_Goal\"?",
    "Pose, is not a type name",
    "../a/msg/T, is not a type name",
  })
  void anUnknownTypeGetsAdvice(String name, String advice) {
    assertThatThrownBy(() -> jazzy.message(name))
        .isInstanceOf(InterfaceException.class)
        .hasMessageContaining(advice);
  }

  @Test
  void aCycleNamesTheLineThatClosesIt() throws IOException {
    write("msg/A.msg", "B b");
    write("msg/B.msg", "int8 x\nA[] a");

    assertThatThrownBy(() -> jazzy.withPackage("p", root).message("p/A"))
        .hasMessage(root.resolve("msg/B.msg") + ":2: p/msg/A contains itself");
  }

  @Test
  void nestingIsLimitedAndCheapBelowTheLimit() throws IOException {
    write("msg/T1.msg", "int8 x");
    for (int depth = 2; depth <= 101; depth++) {
      write("msg/T" + depth + ".msg", "T%1$d[] left\nT%1$d[] right".formatted(depth - 1));
    }
    Interfaces warm = jazzy.withPackage("p", root);

    assertThat(warm.message("p/T100")).isEqualTo(jazzy.withPackage("p", root).message("p/T100"));
    assertThatThrownBy(() -> warm.message("p/T101")).hasMessageContaining("limit of 100");
    assertThatThrownBy(() -> jazzy.withPackage("p", root).message("p/T101"))
        .hasMessageContaining("limit of 100");
  }

  @Test
  void threadsShareOneLayout() {
    List<ActionLayout> layouts =
        IntStream.range(0, 64)
            .parallel()
            .mapToObj(i -> jazzy.action("nav2_msgs/NavigateToPose"))
            .toList();

    assertThat(layouts).allSatisfy(layout -> assertThat(layout).isSameAs(layouts.get(0)));
  }

  private void write(String path, String text) throws IOException {
    Files.createDirectories(root.resolve(path).getParent());
    Files.writeString(root.resolve(path), text);
  }
}
