package dev.belay.ros2.halting;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.action.Guard.Orphan;
import dev.belay.ros2.action.LeftoverStore;
import dev.belay.ros2.action.SendOptions;
import dev.belay.ros2.supervision.Custody;
import dev.belay.sim.kit.InMemoryNetwork;
import dev.belay.sim.kit.InMemoryTransport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The guardian's work, without its process. */
class OrphansTest extends HaltingBench {
  private final InMemoryTransport link = bench.network().join("guardian");
  private final List<String> report = new ArrayList<>();
  private final Custody guardian =
      new Custody(link, bench.ros().interfaces(), clock, LeftoverStore.NONE, report::add);

  private static Orphan orphan(String action, GoalId id) {
    return new Orphan(
        action, id, SendOptions.stoppingWithin(ofMillis(200)), ofSeconds(2), Set.of());
  }

  /** Returns those whose end is not proved. */
  private List<Orphan> cancel(List<Orphan> orphans) {
    orphans.forEach(guardian::hold);
    guardian.cancel(orphans.stream().map(Orphan::id).toList(), "lost its sender");
    guardian.shutDown();
    clock.advance(Duration.ZERO);
    return orphans.stream()
        .filter(
            goal ->
                report.stream()
                    .noneMatch(
                        line -> line.contains(goal.id().toString()) && line.endsWith("has ended")))
        .toList();
  }

  private List<Orphan> leaveOrphans(int count) {
    var client = bench.ros().actionClient(Fibonacci.TYPE, "nav");
    List<Orphan> orphans =
        Stream.generate(() -> client.asyncSendGoal(Mover.goalOf(1)))
            .limit(count)
            .map(goal -> orphan("/nav", goal.id()))
            .toList();
    clock.advance(ofMillis(100));
    return orphans;
  }

  @Test
  void aBurstIsCancelledAndProved() {
    List<Orphan> orphans = leaveOrphans(64);

    assertThat(cancel(orphans)).isEmpty();

    assertThat(states(nav)).hasSize(64).containsOnly(GoalState.CANCELED);
  }

  @Test
  void aGoalThatHadJustEndedIsProvedByTheStatusThatCameBefore() {
    List<Orphan> orphans = leaveOrphans(1);
    guardian.orphans().prepare("/nav");
    nav.goal(0).succeed(Mover.result(0));
    clock.advance(ofMillis(1));

    assertThat(cancel(orphans)).isEmpty();
  }

  @Test
  void noStatusIsSentToItWhileTheSenderLives() {
    guardian.orphans().prepare("/nav");
    List<String> received = new ArrayList<>();
    bench
        .network()
        .setLink(
            packet -> {
              if (packet.to().equals(link.peer())) {
                received.add(packet.name());
              }
              return Optional.of(ofMillis(1));
            });
    List<Orphan> orphans = leaveOrphans(1);
    assertThat(received).isEmpty();

    assertThat(cancel(orphans)).isEmpty();
    assertThat(received).contains("/nav/_action/status");
  }

  @Test
  void slowDiscoveryDoesNotUseUpTheStopTimeout() {
    List<Orphan> orphans = leaveOrphans(1);
    link.disconnect();
    clock.advance(InMemoryNetwork.LEASE);
    clock.after(ofSeconds(4), link::reconnect);

    assertThat(cancel(orphans)).isEmpty();

    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
  }

  @Test
  void aServerThatIsNeverFoundIsGivenUpOn() {
    Orphan orphan = orphan("/nowhere", new GoalId(1, 1));

    assertThat(cancel(List.of(orphan))).containsExactly(orphan);

    assertThat(clock.elapsed()).isEqualTo(ofSeconds(10));
  }

  @Test
  void itStaysForAServerThatIsStalled() {
    List<Orphan> orphans = leaveOrphans(1);
    orphans.forEach(guardian::hold);
    lose(packet -> clock.elapsed().compareTo(ofSeconds(12)) < 0);

    guardian.cancel(List.of(orphans.get(0).id()), "lost its sender");
    guardian.outwaitStalledServers();
    guardian.shutDown();

    assertThat(states(nav)).containsExactly(GoalState.CANCELED);
  }
}
