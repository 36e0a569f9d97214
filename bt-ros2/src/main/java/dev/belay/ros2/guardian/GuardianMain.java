package dev.belay.ros2.guardian;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.belay.ros2.guardian.PipeLine.Verb;
import dev.belay.ros2.supervision.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The guardian's process. It reads lines until its input ends, and then cancels the goals that are
 * left.
 */
final class GuardianMain {
  private final Map<Graph, GuardedGraph> graphs = new HashMap<>();
  private final Map<Integer, GuardedGraph> members = new HashMap<>();
  private final List<CompletableFuture<?>> finishing = new ArrayList<>();

  private GuardianMain() {}

  public static void main(String[] arguments) {
    // A service manager sends SIGTERM to every process of a unit, and SIGKILL later. The guardian
    // is needed after SIGTERM, so its exit waits for the work to be done.
    CompletableFuture<Integer> status = new CompletableFuture<>();
    Runtime.getRuntime().addShutdownHook(new Thread(status::join));
    try {
      new GuardianMain().guard();
      status.complete(0);
    } catch (IOException | RuntimeException | Error e) {
      System.err.println("belay guardian: " + e);
    } finally {
      status.complete(1);
    }
    System.exit(status.join());
  }

  private void guard() throws IOException {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String text; (text = input.readLine()) != null; ) {
      PipeLine.parse(text).ifPresent(this::take);
    }
    Set.copyOf(members.values()).forEach(GuardedGraph::cancelAll);
    List.copyOf(members.keySet()).forEach(member -> take(new PipeLine(Verb.LEAVE, member, "")));
    finishing.forEach(CompletableFuture::join);
  }

  private void take(PipeLine line) {
    if (line.verb() == Verb.PING) {
      answer(line);
      return;
    }
    if (line.verb() == Verb.JOIN) {
      join(line.member(), Json.parse(line.text()));
    }
    GuardedGraph graph = members.get(line.member());
    if (graph != null) {
      graph.take(line);
    }
    if (line.verb() == Verb.LEAVE) {
      finishIfUnused(members.remove(line.member()));
    }
  }

  private void join(int member, Json json) {
    GuardedGraph graph =
        graphs.compute(
            Graph.read(json),
            (wanted, open) ->
                open == null || open.hasFailed()
                    ? new GuardedGraph(wanted, Graph.guardianName(json), GuardianMain::answer)
                    : open);
    finishIfUnused(members.put(member, graph));
  }

  private void finishIfUnused(@Nullable GuardedGraph graph) {
    if (graph != null && !members.containsValue(graph)) {
      graphs.values().remove(graph);
      finishing.removeIf(CompletableFuture::isDone);
      finishing.add(graph.finish());
    }
  }

  private static void answer(PipeLine line) {
    System.out.writeBytes(line.line().getBytes(UTF_8));
    System.out.flush();
  }
}
