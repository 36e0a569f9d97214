package dev.belay.msg.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.belay.msg.ActionLayout;
import dev.belay.msg.ActionType;
import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.msg.MessageLayout;
import dev.belay.msg.MessageType;
import dev.belay.msg.RecordType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GeneratorTest {
  @TempDir Path root;

  @Test
  void askingForTypesLeavesTheProjectsOwnPackagesOn() throws IOException {
    List<String> types = List.of("sensor_msgs/msg/Image");
    assertThat(SourcePackages.byDefault(root.toFile(), types)).isEmpty();

    Files.createDirectories(root.resolve("src/main/ros/my_msgs/msg"));
    assertThat(SourcePackages.find(SourcePackages.byDefault(root.toFile(), types)))
        .containsOnlyKeys("my_msgs");
  }

  @Test
  void aUsersTypeMayHoldOneThatOnlySomeDistributionsHave() throws IOException {
    write("msg/Report.msg", "nav2_msgs/MissedWaypoint missed");
    List<Interfaces> distros =
        RecordShape.PRECEDENCE.stream()
            .map(d -> Interfaces.bundled(d).withPackage("mine", root))
            .toList();
    Generator generator = new Generator(distros, "org.example", name -> false);
    generator.request("mine");

    assertThat(generator.sources().get("org/example/mine/Report.java"))
        .contains("MissedWaypoint missed");
    assertThat(RecordShape.PRECEDENCE).containsExactlyInAnyOrder(Distro.values());
  }

  @Test
  void aUsersPackageWorksFromItsClassesAlone() throws Exception {
    write(
        "ros/checkout/package.xml",
        "<?xml version='1.0'?><package><name> my_robot </name></package>");
    write(
        "ros/checkout/action/Dig.action",
        "geometry_msgs/Point at\nuint64[] ids [18446744073709551615]\n---\n---\nfloat32 depth nan");
    Generator generator = generator(SourcePackages.find(List.of(root.resolve("ros").toFile())));

    try (URLClassLoader jar = compile(generator, "my_robot")) {
      ActionType<?, ?, ?> dig =
          (ActionType<?, ?, ?>)
              jar.loadClass("org.example.my_robot.Dig").getField("TYPE").get(null);
      ActionLayout layout =
          Interfaces.bundled(Distro.HUMBLE).withClassLoader(jar).action(dig.name());

      assertDefaultsMatch(dig.goal(), layout.goal());
      assertDefaultsMatch(dig.feedback(), layout.feedback());
      assertThat(dig.goal().fromMessage(layout.goal().defaults().with("at.x", 2)))
          .hasToString("Goal[at=Point[x=2.0, y=0.0, z=0.0], ids=[-1]]");
      assertThat(jar.getResource(Interfaces.resourceName("geometry_msgs"))).isNull();
    }
  }

  @Test
  void namesThatJavaUsesStillCompile() throws Exception {
    write(
        "msg/String.msg",
        "string class \"$1 */ \\u é\"\nint8 type\nint8 TYPE=1\nint8 hash_code\nint8 a_1\nint8 a1\nint8 value\nint8 start");
    write(
        "msg/List.msg",
        "String[2] build\nstd_msgs/String[] builder\nuint8[] data\nbool data_as_bytes\nfloat32 Float_MAX=inf");
    write("msg/Builder.msg", "List list\nfloat32 float");
    write("msg/Goal.msg", "Builder builder");
    write("srv/Goal.srv", "Goal goal\n---");
    write("action/Goal.action", "Goal goal\n---\n---");

    write("msg/Result.msg", "");
    write("action/Dig.action", "Result result\n---\nResult result\n---");

    assertEveryMessageMatches("native", root, 5);
  }

  @Test
  void everyKindOfFieldInRosTestMessagesCompilesWithItsDefault() throws Exception {
    String corpus = System.getProperty("belay.corpus", "");
    assumeTrue(!corpus.isEmpty(), "belay.corpus is not set");

    assertEveryMessageMatches("test_msgs", Path.of(corpus, "interfaces/jazzy/share/test_msgs"), 13);
  }

  @Test
  void aRecordOnTheClassPathIsUsedAndNotGeneratedAgain() {
    Generator generator =
        new Generator(
            List.of(Interfaces.bundled(Distro.JAZZY)),
            "org.example",
            name -> name.packageName().startsWith(Generator.STANDARD_PACKAGE));
    generator.request("sensor_msgs/Temperature");
    Map<String, String> sources = generator.sources();

    assertThat(sources).containsOnlyKeys("org/example/sensor_msgs/Temperature.java");
    assertThat(sources.values())
        .allMatch(source -> source.contains("import dev.belay.interfaces.std_msgs.Header;"));
  }

  @Test
  void aWrongRequestNamesTheCause() {
    Generator generator = generator(Map.of());

    assertThatThrownBy(() -> generator.request("sensor_msgs/Temperatur"))
        .hasMessageContaining("did you mean \"Temperature\"?");
    assertThatThrownBy(() -> generator.request("my_msgs")).hasMessageContaining("\"my_msgs\"");
    assertThatThrownBy(() -> SourcePackages.find(List.of(root.toFile())))
        .hasMessageContaining("no ROS package");
  }

  @Test
  void onlyChangedFilesAreWrittenAndStaleOnesGo() throws IOException {
    OutputFolder folder = new OutputFolder(root);
    folder.update(Map.of("a/Same", "1", "a/Changed", "1", "a/Stale", "1"));
    Files.setLastModifiedTime(root.resolve("a/Same"), FileTime.fromMillis(1000));

    assertThat(folder.update(Map.of("a/Same", "1", "a/Changed", "2"))).isEqualTo(2);
    assertThat(Files.getLastModifiedTime(root.resolve("a/Same")).toMillis()).isEqualTo(1000);
    assertThat(root.resolve("a/Changed")).hasContent("2");
    assertThat(root.resolve("a/Stale")).doesNotExist();
  }

  private void assertEveryMessageMatches(String pkg, Path folder, int count) throws Exception {
    Interfaces interfaces = Interfaces.bundled(Distro.JAZZY).withPackage(pkg, folder);
    List<String> names =
        interfaces.types(pkg).stream().filter(name -> name.contains("/msg/")).toList();
    assertThat(names).hasSize(count);
    try (URLClassLoader jar = compile(generator(Map.of(pkg, folder)), pkg)) {
      for (String name : names) {
        String className = JavaNames.className("org.example", name).canonicalName();
        boolean shared = jar.getResource(className.replace('.', '/') + "Msg.class") != null;
        Class<?> record = jar.loadClass(shared ? className + "Msg" : className);
        assertDefaultsMatch(MessageType.of(record).orElseThrow(), interfaces.message(name));
      }
    }
  }

  private static void assertDefaultsMatch(MessageType<?> type, MessageLayout layout) {
    Object defaults = ((RecordType<?>) type).defaults();
    assertThat(layout.convert(defaults)).isEqualTo(layout.defaults());
    assertThat(type.fromMessage(layout.defaults())).isEqualTo(defaults);
  }

  private static Generator generator(Map<String, Path> packages) {
    Interfaces interfaces = Interfaces.bundled(Distro.JAZZY);
    for (Map.Entry<String, Path> pkg : packages.entrySet()) {
      interfaces = interfaces.withPackage(pkg.getKey(), pkg.getValue());
    }
    return new Generator(List.of(interfaces), "org.example", name -> false);
  }

  private URLClassLoader compile(Generator generator, String pkg) throws IOException {
    generator.request(pkg);
    Map<String, String> sources = generator.sources();
    Path classes = root.resolve("classes");
    new OutputFolder(root.resolve("sources")).update(sources);
    new OutputFolder(classes).update(generator.resources(Set.of(pkg)));
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-proc:none",
                "-Xlint:all,-path",
                "-Xdoclint:all,-missing",
                "-Werror",
                "-encoding",
                "US-ASCII",
                "-d",
                classes.toString()));
    sources
        .keySet()
        .forEach(file -> arguments.add(root.resolve("sources").resolve(file).toString()));
    ByteArrayOutputStream errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, errors, arguments.toArray(String[]::new));
    assertThat(status).as("%s", errors.toString(StandardCharsets.UTF_8)).isZero();
    return new URLClassLoader(new URL[] {classes.toUri().toURL()}, getClass().getClassLoader());
  }

  private void write(String path, String text) throws IOException {
    Files.createDirectories(root.resolve(path).getParent());
    Files.writeString(root.resolve(path), text);
  }
}
