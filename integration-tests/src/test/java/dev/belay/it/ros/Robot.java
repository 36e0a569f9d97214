package dev.belay.it.ros;

import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.Installed;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A host with a base, Nav2 once it is started, and the runs of Belay beside them. */
final class Robot implements AutoCloseable {
  private final Host host;
  private final Base base;
  private final List<Belay> runs = new ArrayList<>();
  private Nav2 nav2;
  private int trees;

  Robot(String rmw, Path folder, List<String> actions) throws IOException {
    host = new Host(rmw, folder);
    try {
      base = new Base(host, actions);
    } catch (IOException | RuntimeException | AssertionError e) {
      host.close();
      throw e;
    }
  }

  void startNav2(Duration serverTimeout) {
    nav2 = new Nav2(host, base, serverTimeout);
  }

  void startNav2(Nav2.Navigator navigator, String... parameters) {
    nav2 = new Nav2(host, base, navigator, List.of(parameters));
  }

  Host host() {
    return host;
  }

  Base base() {
    return base;
  }

  Nav2 nav2() {
    return nav2;
  }

  /** Writes a tree beside the logs. */
  Path tree(String root) {
    Nav2.requireServersOf(root);
    try {
      return Installed.tree(host.folder().resolve("Tree" + ++trees + ".xml"), root);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Starts {@code belay run} on a tree with this root. */
  Belay run(String root, Object... options) {
    return belay("run", tree(root), List.of(options));
  }

  /** Starts the command, with ROS 2 sourced. */
  Belay belay(Object... arguments) {
    return keep(host.start("belay", Belay.LAUNCHER, onTransport(arguments)));
  }

  Belay belayOnLaptop(Object... arguments) {
    return keep(host.startOnLaptop("belay", Belay.LAUNCHER, onTransport(arguments)));
  }

  Belay belayWithoutRos(Object... arguments) {
    return keep(host.startWithoutRos("belay", Belay.LAUNCHER, List.of(arguments)));
  }

  private static List<String> onTransport(Object... arguments) {
    List<String> words = new ArrayList<>(Installed.words(arguments));
    words.add(1, "--transport=" + Belay.TRANSPORT);
    return words;
  }

  private Belay keep(ChildProcess process) {
    Belay run = new Belay(process);
    runs.add(run);
    return run;
  }

  /** Ends every run of Belay, and resets the base. */
  void reset() {
    endRuns();
    host.forgetLeftovers();
    base.reset();
  }

  private void endRuns() {
    runs.forEach(Belay::close);
    runs.clear();
  }

  @Override
  public void close() {
    endRuns();
    host.close();
  }
}
