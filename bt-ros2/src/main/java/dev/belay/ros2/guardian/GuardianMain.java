package dev.belay.ros2.guardian;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.Guard.Orphan;
import dev.belay.ros2.action.client.OrphanCanceller;
import dev.belay.ros2.internal.ThreadScheduler;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import dev.belay.ros2.transport.TransportProvider;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * The guardian's process. It reads goals until its input ends, then cancels those that are left.
 */
final class GuardianMain {
  private GuardianMain() {}

  public static void main(String[] arguments) {
    // A service manager sends SIGTERM to every process of a unit, and SIGKILL later. The guardian
    // is needed after the first, so its exit waits for the work to be done.
    CompletableFuture<Integer> status = new CompletableFuture<>();
    Runtime.getRuntime().addShutdownHook(new Thread(status::join));
    try {
      status.complete(guard(GuardianCommand.parse(arguments, System.getenv())));
    } catch (TransportException e) {
      System.err.println("belay guardian: " + e.getMessage());
    } catch (IOException | RuntimeException | Error e) {
      System.err.println("belay guardian: " + e);
    } finally {
      status.complete(1);
    }
    System.exit(status.join());
  }

  private static int guard(GuardianCommand command) throws IOException {
    try (Transport transport =
            TransportProvider.named(command.transport()).open(command.options());
        ThreadScheduler scheduler = new ThreadScheduler()) {
      OrphanCanceller canceller =
          new OrphanCanceller(transport, command.options().interfaces(), scheduler);
      Collection<Orphan> orphans = readUntilClosed(canceller);
      List<Orphan> inDoubt = canceller.cancel(orphans);
      for (Orphan orphan : orphans) {
        String outcome = inDoubt.contains(orphan) ? "may still be running" : "has ended";
        System.err.printf(
            "belay guardian: goal %s on %s lost its sender, and %s%n",
            orphan.id(), orphan.action(), outcome);
      }
      return inDoubt.isEmpty() ? 0 : 3;
    }
  }

  private static Collection<Orphan> readUntilClosed(OrphanCanceller canceller) throws IOException {
    Map<GoalId, Orphan> goals = new LinkedHashMap<>();
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String text; (text = input.readLine()) != null; ) {
      PipeLine line = PipeLine.parse(text).orElse(null);
      if (line instanceof PipeLine.Watch watch) {
        goals.put(watch.goal().id(), watch.goal());
        canceller.prepare(watch.goal().action());
        canceller.prepare(watch.goal().innerActions());
      } else if (line instanceof PipeLine.Unwatch unwatch) {
        goals.remove(unwatch.id());
      } else if (line instanceof PipeLine.Ping) {
        System.out.println(PipeLine.ANSWER);
      }
    }
    return goals.values();
  }
}
