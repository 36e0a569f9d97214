package dev.belay.ros2.guardian;

import static java.util.Objects.requireNonNull;

import dev.belay.msg.Interfaces;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.Guard.Orphan;
import dev.belay.ros2.action.LeftoverStore;
import dev.belay.ros2.guardian.PipeLine.Verb;
import dev.belay.ros2.internal.Daemons;
import dev.belay.ros2.internal.ThreadScheduler;
import dev.belay.ros2.supervision.Custody;
import dev.belay.ros2.supervision.Json;
import dev.belay.ros2.supervision.OrphanJson;
import dev.belay.ros2.transport.NodeName;
import dev.belay.ros2.transport.Origin;
import dev.belay.ros2.transport.Transport;
import dev.belay.ros2.transport.TransportException;
import dev.belay.ros2.transport.TransportOptions;
import dev.belay.ros2.transport.TransportProvider;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The guardian's work on one graph. It has a thread of its own, so that joining or leaving one
 * graph holds up no other.
 */
final class GuardedGraph {
  private static final String LOST = "lost its sender";

  private static final class Member {
    final Set<GoalId> goals = new LinkedHashSet<>();
    final Set<String> sought = new LinkedHashSet<>();
  }

  private final ExecutorService thread = Executors.newSingleThreadExecutor(Daemons.named("graph"));
  private final ThreadScheduler scheduler = new ThreadScheduler();
  private final Consumer<PipeLine> answers;
  private volatile @Nullable String failure;

  // Only its own thread uses these.
  private final Map<Integer, Member> members = new HashMap<>();
  private @Nullable Transport transport;
  private @Nullable Custody custody;

  GuardedGraph(Graph graph, NodeName name, Consumer<PipeLine> answers) {
    this.answers = answers;
    thread.execute(() -> open(graph, name));
  }

  private void open(Graph graph, NodeName name) {
    try {
      Origin origin = graph.origin();
      Interfaces interfaces = Interfaces.of(graph.prefixes(), graph.distro());
      transport =
          TransportProvider.named(origin.provider())
              .open(new TransportOptions(name, origin.reach(), interfaces, origin.environment()));
      custody =
          new Custody(
              transport,
              interfaces,
              scheduler,
              LeftoverStore.NONE,
              line -> System.err.println("belay guardian: " + line));
      custody.orphans().onChange(action -> later(() -> tellIfFound(action)));
    } catch (RuntimeException | Error e) {
      failure = e instanceof TransportException ? String.valueOf(e.getMessage()) : e.toString();
    }
  }

  boolean hasFailed() {
    return failure != null;
  }

  void take(PipeLine line) {
    later(() -> apply(line));
  }

  /**
   * Cancels all members' goals together, so that no member's cancels wait while another's inner
   * goals are looked for.
   */
  void cancelAll() {
    later(
        () -> {
          if (custody != null) {
            custody.cancel(
                members.values().stream().flatMap(member -> member.goals.stream()).toList(), LOST);
          }
        });
  }

  private void later(Runnable work) {
    try {
      thread.execute(work);
    } catch (RejectedExecutionException finished) {
      // The last member has left, so nobody needs an answer.
    }
  }

  private void apply(PipeLine line) {
    Custody held = custody;
    if (held == null) {
      if (line.verb() == Verb.JOIN) {
        answers.accept(new PipeLine(Verb.FAILED, line.member(), String.valueOf(failure)));
      }
      return;
    }
    Member member = members.computeIfAbsent(line.member(), number -> new Member());
    try {
      apply(line, member, held);
    } catch (RuntimeException e) {
      answers.accept(new PipeLine(Verb.FAILED, line.member(), String.valueOf(e.getMessage())));
    }
  }

  private void apply(PipeLine line, Member member, Custody held) {
    switch (line.verb()) {
      case JOIN -> answers.accept(new PipeLine(Verb.JOINED, line.member(), ""));
      case PREPARE -> {
        member.sought.add(line.text());
        tellIfFound(line.text());
      }
      case WATCH -> {
        Orphan goal = OrphanJson.read(Json.parse(line.text()));
        member.goals.add(goal.id());
        held.hold(goal);
      }
      case UNWATCH -> {
        GoalId id = GoalId.parse(line.text());
        member.goals.remove(id);
        held.release(id);
      }
      case RENEW -> member.goals.forEach(held::renew);
      case LEAVE -> {
        members.remove(line.member());
        held.cancel(member.goals, LOST);
      }
      default -> throw new IllegalArgumentException(line.verb() + " is an answer");
    }
  }

  private void tellIfFound(String action) {
    if (requireNonNull(custody).orphans().reaches(action)) {
      members.forEach(
          (number, member) -> {
            if (member.sought.remove(action)) {
              answers.accept(new PipeLine(Verb.REACHES, number, action));
            }
          });
    }
  }

  /** After its last member has left: waits for their goals, and leaves the graph. */
  CompletableFuture<?> finish() {
    CompletableFuture<?> finished =
        CompletableFuture.runAsync(
            () -> {
              if (custody != null) {
                custody.outwaitStalledServers();
                custody.shutDown();
              }
              scheduler.drain();
              if (transport != null) {
                transport.close();
              }
              scheduler.close();
            },
            thread);
    thread.shutdown();
    return finished;
  }
}
