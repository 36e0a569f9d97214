package dev.belay.it.halting;

import dev.belay.it.support.ChildProcess;
import dev.belay.ros2.transport.Reach;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The guardian of an application that a launcher loads, as Maven's exec:java does. */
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
      main.invoke(null, (Object) new String[] {arguments[2], "guarded"});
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
