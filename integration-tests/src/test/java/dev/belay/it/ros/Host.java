package dev.belay.it.ros;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.belay.it.support.ChildProcess;
import dev.belay.it.support.Installed;
import dev.belay.it.support.NetworkNamespace;
import dev.belay.it.support.Relay;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A robot's computer: its own shared memory, and a network interface that can multicast and leads
 * only to a laptop. The output of each process is kept in a file, with the time of each line.
 */
final class Host implements AutoCloseable {
  private final NetworkNamespace namespace = NetworkNamespace.createWithOwnSharedMemory();
  private final String rmw;
  private final Path folder;
  private final NetworkNamespace laptop = namespace.addNeighbour();
  private int started;
  private int homes;

  Host(String rmw, Path folder) {
    this.rmw = rmw;
    this.folder = folder;
    List.of(namespace, laptop)
        .forEach(host -> host.run("ip route add default dev " + NetworkNamespace.LINK));
  }

  /** Starts a command as from a shell that has sourced ROS 2. */
  ChildProcess start(String name, Object... command) {
    return start(namespace, name, sourced(), command);
  }

  ChildProcess startOnLaptop(String name, Object... command) {
    return start(laptop, name, sourced(), command);
  }

  private Map<String, String> sourced() {
    Map<String, String> environment = SourcedRos.environment();
    environment.put("RMW_IMPLEMENTATION", rmw);
    environment.put("ROS_LOG_DIR", folder.resolve("rcl").toString());
    return environment;
  }

  ChildProcess startWithoutRos(String name, Object... command) {
    return start(namespace, name, new HashMap<>(), command);
  }

  private ChildProcess start(
      NetworkNamespace host, String name, Map<String, String> environment, Object[] command) {
    environment.put("ROS_HOME", folder.resolve("home" + homes).toString());
    Path log = folder.resolve("%03d-%s.log".formatted(++started, name));
    append(log, String.join(" ", Installed.words(command)));
    ChildProcess process = host.start(Installed.words(command), environment);
    process.follow(line -> append(log, line));
    return process;
  }

  private static void append(Path log, String line) {
    Instant now = Instant.now();
    String stamped =
        "%d.%03d %s%n".formatted(now.getEpochSecond(), now.toEpochMilli() % 1000, line);
    try {
      Files.writeString(log, stamped, CREATE, APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Makes a port on the robot's loopback reachable from the test. */
  Relay tunnelTo(int port) throws IOException {
    return namespace.tunnelTo(port);
  }

  /** From now on, drops a share of all UDP packets. */
  void losePackets(int percent) {
    namespace.run(
        "nft 'add table ip loss; add chain ip loss arriving { type filter hook input priority 0; };"
            + " add rule ip loss arriving meta l4proto udp"
            + (" numgen random mod 100 lt " + percent + " counter drop'"));
  }

  /** Cuts or mends the link to the laptop. */
  void setLinkCut(boolean cut) {
    String link = NetworkNamespace.LINK;
    laptop.run(
        cut
            ? "ip link set " + link + " down"
            : "ip link set " + link + " up && ip route add default dev " + link);
  }

  /** The runs from now on know nothing of the goals that earlier ones left. */
  void forgetLeftovers() {
    homes++;
  }

  long packetsLost() {
    return namespace.arrivalsLost();
  }

  Path folder() {
    return folder;
  }

  @Override
  public void close() {
    namespace.close();
  }
}
