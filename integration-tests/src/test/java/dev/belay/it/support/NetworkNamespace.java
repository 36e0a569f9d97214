package dev.belay.it.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/**
 * A host of a test's own, whose packets cannot reach the real network. It starts with loopback
 * only. Closing it kills what was started in it.
 */
public final class NetworkNamespace implements AutoCloseable {
  /** The interface that {@link #addNeighbour} gives both hosts. */
  public static final String LINK = "link0";

  public static final String ADDRESS = "198.51.100.1";
  public static final String NEIGHBOUR_ADDRESS = "198.51.100.2";

  private static final String KEEP = "PATH=$PATH:/sbin; ip link set lo up && echo up && exec cat";

  private final ChildProcess keeper;
  private final List<String> namespaces;
  private final Deque<Runnable> cleanUps = new ArrayDeque<>();

  private NetworkNamespace(ChildProcess keeper) {
    this(keeper, List.of("-U", "-n"));
  }

  private NetworkNamespace(ChildProcess keeper, List<String> namespaces) {
    this.keeper = keeper;
    this.namespaces = namespaces;
    keeper.await("^up$");
  }

  /** Makes a host, or skips the test where the kernel does not let this user. */
  public static NetworkNamespace create() {
    try (ChildProcess trial = ChildProcess.start(List.of("unshare", "-rn", "true"))) {
      assumeTrue(trial.awaitExit() == 0, "this user cannot make network namespaces");
    }
    return new NetworkNamespace(ChildProcess.start(List.of("unshare", "-rn", "sh", "-c", KEEP)));
  }

  /**
   * Makes a host that has its own {@code /dev/shm} too, through which Fast DDS would otherwise
   * reach other hosts. Its commands start in {@code /}. Fails where the kernel does not let this
   * user.
   */
  public static NetworkNamespace createWithOwnSharedMemory() {
    String script = "mount -t tmpfs shm /dev/shm || exit; " + KEEP;
    ChildProcess keeper = ChildProcess.start(List.of("unshare", "-rnm", "sh", "-c", script));
    try {
      return new NetworkNamespace(keeper, List.of("-U", "-n", "-m"));
    } catch (AssertionError e) {
      keeper.close();
      throw new AssertionError(
          "this user cannot make network and mount namespaces: " + keeper.output(), e);
    }
  }

  /** Makes a second host, on a link with this one that carries nothing unasked. */
  public NetworkNamespace addNeighbour() {
    NetworkNamespace other =
        new NetworkNamespace(start(List.of("unshare", "-n", "sh", "-c", KEEP), Map.of()));
    cleanUps.addFirst(other::close);
    run("ip link add %s type veth peer name %s netns %d".formatted(LINK, LINK, other.keeper.pid()));
    // Without an IPv6 address, the kernel itself sends nothing.
    String configure =
        "{ echo 1 >/proc/sys/net/ipv6/conf/%1$s/disable_ipv6 || true; }"
            + " && ip address add %2$s/24 dev %1$s && ip link set %1$s up";
    run(configure.formatted(LINK, ADDRESS));
    other.run(configure.formatted(LINK, NEIGHBOUR_ADDRESS));
    for (NetworkNamespace host : List.of(this, other)) {
      Await.until("the link is up", () -> host.run("ip link show " + LINK).contains("state UP"));
    }
    return other;
  }

  /** Starts a command on this host. */
  public ChildProcess start(List<String> command, Map<String, String> environment) {
    ChildProcess child = ChildProcess.start(inside(command), environment);
    cleanUps.addFirst(child::close);
    return child;
  }

  private List<String> inside(List<String> command) {
    List<String> inside =
        new ArrayList<>(List.of("nsenter", "-t", "" + keeper.pid(), "--preserve-credentials"));
    inside.addAll(namespaces);
    inside.addAll(command);
    return inside;
  }

  /** Makes a port on this host's loopback reachable from the test. */
  public Relay tunnelTo(int port) throws IOException {
    String script = "exec 3<>/dev/tcp/127.0.0.1/" + port + " 4<&0; cat <&4 >&3 & exec cat <&3";
    return new Relay(
        () -> {
          Process pipe =
              new ProcessBuilder(inside(List.of("bash", "-c", script)))
                  .redirectError(ProcessBuilder.Redirect.DISCARD)
                  .start();
          return new Relay.Link(pipe.getInputStream(), pipe.getOutputStream(), pipe::destroy);
        });
  }

  /** Runs a shell script on this host, and returns its output. */
  public String run(String script) {
    ChildProcess shell = start(List.of("sh", "-c", "PATH=$PATH:/sbin; " + script), Map.of());
    assertThat(shell.awaitExit()).as(() -> script + ": " + shell.output()).isZero();
    return shell.output();
  }

  /** From now on, drops a share of the packets that come from its neighbour. */
  public void loseArrivals(int percent) {
    String chance = percent == 100 ? "" : "numgen random mod 100 lt " + percent;
    run(
        "nft 'flush ruleset; add table ip loss;"
            + " add chain ip loss arriving { type filter hook prerouting priority -450; };"
            + (" add rule ip loss arriving iifname "
                + LINK
                + " fib saddr type != local "
                + chance
                + " counter drop'"));
  }

  /** How many it has dropped since then. */
  public long arrivalsLost() {
    return Long.parseLong(run("nft list ruleset | sed -n 's/.* packets \\([0-9]*\\) .*/\\1/p'"));
  }

  /** How many packets this host has sent to its neighbour. */
  public long packetsSent() {
    return Long.parseLong(
        run("sed -n 's/^ *" + LINK + "://p' /proc/net/dev").strip().split(" +", -1)[9]);
  }

  @Override
  public void close() {
    cleanUps.forEach(Runnable::run);
    keeper.close();
  }
}
