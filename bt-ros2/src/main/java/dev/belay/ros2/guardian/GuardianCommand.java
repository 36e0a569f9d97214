package dev.belay.ros2.guardian;

import dev.belay.msg.Distro;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Reach;
import dev.belay.ros2.transport.TransportOptions;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The guardian's command line, which carries all that it needs to open the same transport. */
record GuardianCommand(String transport, TransportOptions options) {
  private static final String NONE = "-";
  private static final String ENVIRONMENT_NAMES = "BELAY_GUARDIAN_ENVIRONMENT";

  /** A small JVM that starts quickly. */
  private static final List<String> JVM_OPTIONS =
      List.of(
          "-Xms4m",
          "-Xmx64m",
          "-Xmn2m",
          "-XX:+UseSerialGC",
          "-XX:TieredStopAtLevel=1",
          "-XX:-UsePerfData",
          // Compiling the code of start-up would cost memory for the whole run.
          "-XX:CompileThresholdScaling=50",
          "--enable-native-access=ALL-UNNAMED");

  ProcessBuilder toProcess() throws IOException {
    // setsid leaves the process group, so that a signal to the whole group spares the guardian.
    List<String> command = new ArrayList<>(List.of("setsid"));
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(JVM_OPTIONS);
    for (String name : System.getProperties().stringPropertyNames()) {
      // These tell a transport where its native libraries are.
      if (name.startsWith("belay.") || name.equals("java.library.path")) {
        command.add("-D" + name + "=" + System.getProperty(name));
      }
    }
    String classArchive = System.getProperty("belay.class.archive");
    if (classArchive != null) {
      command.addAll(List.of("-XX:SharedArchiveFile=" + classArchive, "-Xlog:disable"));
    }
    command.addAll(List.of("-cp", classPath(), GuardianMain.class.getName()));
    command.addAll(arguments());
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    Map<String, String> environment = builder.environment();
    environment.putAll(options.environment());
    environment.put(ENVIRONMENT_NAMES, String.join("=", options.environment().keySet()));
    // A debugger's port or a large heap meant for the application would break the guardian.
    List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS").forEach(environment::remove);
    return builder;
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

  private List<String> arguments() {
    Distro distro = options.interfaces().distro();

    List<String> arguments =
        new ArrayList<>(
            List.of(
                transport,
                options.node().namespace(),
                // The underscore hides the node from ros2 node list.
                "_" + options.node().name() + "_guardian",
                options.reach().text(),
                distro == null ? NONE : distro.id()));
    options.interfaces().prefixes().forEach(prefix -> arguments.add(prefix.toString()));
    return arguments;
  }

  static GuardianCommand parse(String[] arguments, Map<String, String> processEnvironment) {

    Distro distro = arguments[4].equals(NONE) ? null : Distro.parse(arguments[4]);
    List<Path> prefixes = Arrays.stream(arguments).skip(5).map(Path::of).toList();
    Map<String, String> environment = new HashMap<>(processEnvironment);
    environment
        .keySet()
        .retainAll(List.of(processEnvironment.getOrDefault(ENVIRONMENT_NAMES, "").split("=", -1)));
    return new GuardianCommand(
        arguments[0],
        new TransportOptions(
            new NodeName(arguments[1], arguments[2]),
            Reach.parse(arguments[3]),
            Interfaces.of(prefixes, distro),
            environment));
  }
}
