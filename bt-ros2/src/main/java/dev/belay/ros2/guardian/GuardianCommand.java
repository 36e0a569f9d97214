package dev.belay.ros2.guardian;

import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** The guardian's command line: a second JVM with this one's classes. */
final class GuardianCommand {
  /** A small JVM that starts quickly. */
  private static final List<String> JVM_OPTIONS =
      List.of(
          "-Xms4m",
          "-Xmx256m",
          "-Xmn2m",
          "-XX:+UseSerialGC",
          "-XX:TieredStopAtLevel=1",
          "-XX:-UsePerfData",
          // Compiling the code of start-up would cost memory for the whole run.
          "-XX:CompileThresholdScaling=50",
          "-XX:+ExitOnOutOfMemoryError",
          "--enable-native-access=ALL-UNNAMED",
          // The application's logging backend would open the application's files.
          "-Dslf4j.provider=org.slf4j.helpers.NOP_FallbackServiceProvider",
          "-Dslf4j.internal.verbosity=ERROR");

  private static final String SPRING_BOOT = "org.springframework.boot.loader";

  private GuardianCommand() {}

  static ProcessBuilder toProcess() throws IOException {
    // setsid leaves the process group, so that a signal to the whole group spares the guardian.
    List<String> command = new ArrayList<>(List.of("setsid"));
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(JVM_OPTIONS);
    for (String name : System.getProperties().stringPropertyNames()) {
      // These tell a transport where its native libraries are, and Spring Boot where more jars are.
      if (name.startsWith("belay.")
          || List.of("java.library.path", "java.io.tmpdir", "loader.path").contains(name)) {
        command.add("-D" + name + "=" + System.getProperty(name));
      }
    }
    String classArchive = System.getProperty("belay.class.archive");
    if (classArchive != null) {
      command.addAll(List.of("-XX:SharedArchiveFile=" + classArchive, "-Xlog:disable"));
    }
    command.addAll(mainClass());
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    // A debugger's port, a large heap or a main class meant for the application would break the
    // guardian.
    List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "LOADER_MAIN")
        .forEach(builder.environment()::remove);
    return builder;
  }

  private static List<String> mainClass() throws IOException {
    String main = GuardianMain.class.getName();
    String launcher = GuardianMain.class.getClassLoader().getClass().getPackageName();
    // Only Spring Boot's own launcher can read the jars inside its jar.
    return launcher.startsWith(SPRING_BOOT)
        ? List.of(
            "-cp",
            System.getProperty("java.class.path"),
            "-Dloader.main=" + main,
            launcher + ".PropertiesLauncher")
        : List.of("-cp", classPath(), main);
  }

  /** Launchers such as Maven's exec:java load an application from outside the JVM's class path. */
  private static String classPath() throws IOException {
    Deque<String> entries = new ArrayDeque<>();
    ClassLoader system = ClassLoader.getSystemClassLoader();
    ClassLoader loader = GuardianMain.class.getClassLoader();
    for (; loader != null && !loader.equals(system); loader = loader.getParent()) {
      if (loader instanceof URLClassLoader byUrl) {
        for (URL url : byUrl.getURLs()) {
          entries.add(fileOf(url));
        }
      }
    }
    if (entries.isEmpty() && !system.equals(GuardianMain.class.getClassLoader())) {
      throw new IOException("Belay's jars are on no class path that a second JVM could be given");
    }
    Stream.of("java.class.path", "jdk.module.path")
        .map(property -> System.getProperty(property, ""))
        .filter(path -> !path.isEmpty())
        .forEach(entries::add);
    return String.join(File.pathSeparator, entries);
  }

  private static String fileOf(URL url) throws IOException {
    if (!url.getProtocol().equals("file")) {
      throw new IOException("a second JVM cannot load " + url + ": unpack the application's jars");
    }
    try {
      return Path.of(url.toURI()).toString();
    } catch (URISyntaxException e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
