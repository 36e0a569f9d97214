package dev.belay.it.simulation;

import static java.time.Duration.ofMillis;

import dev.belay.interfaces.example_interfaces.Fibonacci.Feedback;
import dev.belay.interfaces.example_interfaces.Fibonacci.Goal;
import dev.belay.interfaces.example_interfaces.Fibonacci.Result;
import dev.belay.msg.MessageLayout;
import dev.belay.ros2.transport.Qos;
import dev.belay.ros2.transport.Transport;
import dev.belay.sim.kit.InMemoryNetwork;
import dev.belay.sim.kit.Link;
import dev.belay.sim.kit.ManualClock;
import dev.belay.sim.kit.RosTestBench;
import dev.belay.sim.kit.ScriptedServer;
import dev.belay.sim.kit.ServerScript;
import dev.belay.sim.kit.ServerScript.OnCancel;
import dev.belay.sim.kit.ServerScript.OnNewGoal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/** The faults of one seed: of the link, and of the servers. They stop when it clears. */
final class Weather implements Link {
  static final Optional<Duration> QUICK = Optional.of(Duration.ofNanos(200_000));

  private final SplittableRandom random;
  private final ManualClock clock;
  private final Referee referee;
  private final boolean calm;
  private final double loss;
  private final int longestDelayMillis;
  private boolean clear;

  Weather(SplittableRandom random, ManualClock clock, Referee referee) {
    this.random = random;
    this.clock = clock;
    this.referee = referee;
    calm = random.nextInt(4) == 0;
    loss = calm ? 0 : pick(List.of(0.0, 0.05, 0.3));
    longestDelayMillis = calm ? 0 : pick(List.of(0, 5, 60, 400));
    referee.mayTake(ofMillis(longestDelayMillis + 1L));
  }

  /** Whether servers are merely slow, and nothing is lost. */
  boolean isCalm() {
    return calm;
  }

  /** Whether the link alone could not make a lease lapse. */
  boolean isMild() {
    return loss <= 0.05 && longestDelayMillis <= 60;
  }

  Duration longestDelay() {
    return ofMillis(longestDelayMillis);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private Duration upTo(int millis) {
    return Duration.ofNanos(random.nextLong(millis * 1_000_000L));
  }

  @Override
  public Optional<Duration> delay(Packet packet) {
    referee.sent(packet);
    if (clear) {
      return QUICK;
    }
    // Queues that keep the last 10 lose requests and replies, but DDS repeats the latest status.
    if (random.nextDouble() < loss && !packet.name().endsWith("/status")) {
      return Optional.empty();
    }
    return longestDelayMillis == 0 ? QUICK : Optional.of(upTo(longestDelayMillis).plusNanos(1));
  }

  /** For a while, somebody else publishes another type as the action's feedback. */
  void planImpostor(RosTestBench bench, String action, int spanMillis) {
    if (calm || random.nextInt(20) != 0) {
      return;
    }
    Transport impostor = bench.network().join("impostor");
    MessageLayout other = bench.ros().interfaces().message("std_msgs/msg/String");
    Duration arrival = upTo(spanMillis);
    clock.after(
        arrival, () -> impostor.publisher(action + "/_action/feedback", other, Qos.DEFAULT));
    clock.after(arrival.plus(upTo(spanMillis)).plusNanos(1), impostor::close);
  }

  void plan(ScriptedServer<Goal, Feedback, Result> server, int spanMillis) {
    server.script().onNewGoal(pick(List.of(OnNewGoal.values())));
    rewrite(server.script());
    for (int events = random.nextInt(5); events > 0; events--) {
      clock.after(upTo(spanMillis), () -> strike(server, spanMillis));
    }
  }

  /** For a server that stays up, and whose goals mostly outlast a lease. */
  void planLongGoals(ScriptedServer<Goal, Feedback, Result> server) {
    server.script().onNewGoal(pick(List.of(OnNewGoal.values())));
    rewrite(server.script());
    if (random.nextInt(4) != 0) {
      server.script().runForever();
    }
  }

  private void rewrite(ServerScript<Feedback, Result> script) {
    List<OnCancel> cancels =
        calm ? List.of(OnCancel.SUCCEED, OnCancel.ABORT) : List.of(OnCancel.values());
    script
        .acceptAfter(upTo(pick(List.of(1, 1, 80, 700))))
        .reject(random.nextInt(10) == 0)
        .stopAfter(upTo(pick(List.of(1, 40, 600))))
        .onCancel(random.nextInt(3) == 0 ? pick(cancels) : OnCancel.STOP);
    switch (random.nextInt(4)) {
      case 0 -> script.runForever();
      case 1 -> script.abortAfter(upTo(400));
      default -> script.succeedAfter(upTo(400));
    }
    if (random.nextBoolean()) {
      script.feedbackEvery(ofMillis(100), Feedback.builder().build());
    }
  }

  private void strike(ScriptedServer<Goal, Feedback, Result> server, int spanMillis) {
    if (clear) {
      return;
    }
    Duration outage = upTo(spanMillis);
    switch (calm ? 0 : random.nextInt(7)) {
      case 1 -> {
        server.freeze();
        clock.after(outage, server::thaw);
      }
      case 2 -> {
        // A partition holds messages back for up to a lease.
        referee.mayTake(InMemoryNetwork.LEASE);
        server.transport().disconnect();
        clock.after(outage, server.transport()::reconnect);
      }
      case 3 -> {
        server.kill();
        clock.after(outage, server::restart);
      }
      case 4 -> {
        server.close();
        clock.after(outage, server::restart);
      }
      case 5 -> server.restartWithResultLifetime(upTo(pick(List.of(1, 300))));
      default -> rewrite(server.script());
    }
  }

  /** Ends the faults; the outages under way run their course. */
  void clearUp() {
    clear = true;
  }
}
