package dev.belay.it.halting;

import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.Installed;
import dev.belay.ros2.transport.Reach;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.loader.launch.JarLauncher;

/**
 * The guardian of an application that a launcher loads, as Maven's exec:java and Spring Boot do.
 */
class LaunchedApplicationTest {
  /** Has only the tests' own folder on its class path, and takes the real one as an argument. */
  static final class Launcher {
    private Launcher() {}

    public static void main(String[] arguments) throws Exception {
      List<URL> urls = new ArrayList<>();
      for (String entry : arguments[0].split(File.pathSeparator, -1)) {
        urls.add(Path.of(entry).toUri().toURL());
      }
      var loader =
          new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
      Thread.currentThread().setContextClassLoader(loader);
      var main = loader.loadClass(arguments[1]).getMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) new String[] {arguments[2]});
    }
  }

  @Test
  void itsGoalsAreCancelledAfterKill9() throws Exception {
    String key = Reach.Isolated.fresh().key();
    String classPath = System.getProperty("java.class.path");
    List<String> command =
        new ArrayList<>(
            RealNodes.command(Launcher.class, classPath, ApplicationProcess.class.getName(), key));
    URL tests = Launcher.class.getProtectionDomain().getCodeSource().getLocation();
    command.set(command.indexOf("-cp") + 1, Path.of(tests.toURI()).toString());

    assertGoalsEndAfterKill9(key, command);
  }

  @Test
  void soAreThoseOfASpringBootJar(@TempDir Path folder) throws Exception {
    String key = Reach.Isolated.fresh().key();
    Path loader =
        Path.of(JarLauncher.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Path lib = Files.createDirectories(folder.resolve("content/BOOT-INF/lib"));
    int count = 0;
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path inside = lib.resolve(++count + ".jar");
      if (Files.isDirectory(Path.of(entry))) {
        pack(Path.of(entry), inside);
      } else if (entry.matches(".*/(belay|gson|slf4j|snakeyaml)[^/]*")) {
        Files.copy(Path.of(entry), inside);
      }
    }
    Path manifest =
        Files.writeString(
            folder.resolve("manifest"),
            "Main-Class: "
                + JarLauncher.class.getName()
                + "\nStart-Class: "
                + ApplicationProcess.class.getName()
                + "\n");
    Path application = Files.copy(loader, folder.resolve("application.jar"));
    jar(
        "--update",
        "--no-compress",
        "--file",
        application,
        "--manifest",
        manifest,
        "-C",
        folder.resolve("content"),
        ".");
    List<String> command = new ArrayList<>(RealNodes.command(JarLauncher.class, key));
    int classPath = command.indexOf("-cp");
    command.subList(classPath, classPath + 3).clear();
    command.addAll(classPath, List.of("-jar", application.toString()));

    assertGoalsEndAfterKill9(key, command);
  }

  /** The jar tool would refuse a module's folder, whose descriptor it checks. */
  private static void pack(Path folder, Path jar) throws IOException {
    try (var out = new JarOutputStream(Files.newOutputStream(jar));
        Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        out.putNextEntry(new ZipEntry(folder.relativize(file).toString()));
        Files.copy(file, out);
      }
    }
  }

  private static void jar(Object... arguments) {
    assertThat(
            ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, Installed.words(arguments).toArray(String[]::new)))
        .isZero();
  }

  private static void assertGoalsEndAfterKill9(String key, List<String> command) {
    try (ChildProcess server = ServerProcess.start(key, 0);
        ChildProcess application = RealNodes.start(command)) {
      server.await("^start nav");
      server.await("^start arm");

      application.signal("KILL");

      server.await("^end nav");
      server.await("^end arm");
    }
  }
}
