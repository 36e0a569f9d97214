package dev.belay.cli.commands;

import dev.belay.core.PortException;
import dev.belay.core.time.SteadyClock;
import dev.belay.ros2.action.SendOptions;
import dev.belay.ros2.graph.Need;
import dev.belay.ros2.transport.TransportException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Looks on the graph for what trees need, and prints a line for each thing. */
final class LiveCheck {
  private static final long POLL_NANOS = 50_000_000;

  /** The shortest wait. It gives optional topics and servers time to appear. */
  private static final long SHORTEST_NANOS = 1_000_000_000;

  private LiveCheck() {}

  /**
   * Waits as a node would for its {@code discovery_timeout}, and returns whether all needs are met.
   */
  static boolean run(List<Need> needs, SteadyClock clock, Consumer<String> lines) {
    long start = clock.nanos();
    Map<Need, Need.Finding> findings = new LinkedHashMap<>();
    long unmet;
    long waited;
    do {
      clock.await(new CompletableFuture<>(), clock.nanos() + POLL_NANOS);
      needs.forEach(need -> findings.put(need, look(need)));
      unmet = findings.entrySet().stream().filter(e -> !e.getKey().isMetBy(e.getValue())).count();
      waited = clock.nanos() - start;
    } while (waited < (unmet == 0 ? SHORTEST_NANOS : SendOptions.DEFAULT_TIMEOUT.toNanos()));
    findings.forEach((need, finding) -> lines.accept(line(need, finding)));
    lines.accept(
        unmet == 0
            ? "The graph has all that is needed."
            : "The graph lacks " + unmet + " of the " + needs.size() + " things that are used.");
    return unmet == 0;
  }

  private static Need.Finding look(Need need) {
    try {
      return need.look().get();
    } catch (PortException e) {
      return new Need.Finding.Unnamed();
    } catch (IllegalArgumentException | TransportException e) {
      // Such as one name that the trees use with two types.
      return new Need.Finding.Misfit(String.valueOf(e.getMessage()));
    }
  }

  private static String line(Need need, Need.Finding finding) {
    boolean met = need.isMetBy(finding);
    String words = "found, active, type fits";
    if (finding instanceof Need.Finding.Unnamed) {
      words = "known only when the tree runs; give its key with --set";
    } else if (finding instanceof Need.Finding.Missing) {
      words = "not found" + (met ? "; the tree can do without" : " (" + need.type() + ")");
    } else if (finding instanceof Need.Finding.Misfit misfit) {
      words = "found, type does not fit: " + misfit.why();
    } else if (finding instanceof Need.Finding.Inactive inactive) {
      words = "found, not active, type fits: " + inactive.why();
    }
    return "%-4s %-7s %s: %s".formatted(met ? "ok" : "FAIL", need.kind(), need.name(), words);
  }
}
