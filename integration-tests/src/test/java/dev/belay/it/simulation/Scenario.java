package dev.belay.it.simulation;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.belay.core.NodeSpec;
import dev.belay.core.Status;
import dev.belay.core.TickException;
import dev.belay.core.Tree;
import dev.belay.core.TreeLoader;
import dev.belay.core.TreeObserver;
import dev.belay.core.TreeOptions;
import dev.belay.core.Trees;
import dev.belay.interfaces.example_interfaces.Fibonacci;
import dev.belay.interfaces.example_interfaces.Fibonacci.Feedback;
import dev.belay.interfaces.example_interfaces.Fibonacci.Goal;
import dev.belay.interfaces.example_interfaces.Fibonacci.Result;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.GoalScope;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.nodes.WaitForGoalsToStop;
import dev.belay.sim.kit.InMemoryNetwork;
import dev.belay.sim.kit.ManualClock;
import dev.belay.sim.kit.RosTestBench;
import dev.belay.sim.kit.ScriptedServer;
import dev.belay.sim.kit.ServerScript.OnCancel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/**
 * One seed: a random tree runs again and again through bad weather, and then the weather clears.
 */
final class Scenario {
  private static final Duration BUDGET = ofMillis(50);

  private final SplittableRandom random;
  private final RosTestBench bench;
  private final ManualClock clock;
  private final Referee referee;
  private final Weather weather;
  private final RosContext ros;
  private final GoalScope scope = new GoalScope();
  private final List<ScriptedServer<Goal, Feedback, Result>> servers = new ArrayList<>();

  /** Most seeds are short; some outlast a DDS lease. */
  private final int spanMillis;

  private Duration tickDeadline;

  Scenario(long seed, Interfaces interfaces, Map<Enum<?>, Long> tally) {
    random = new SplittableRandom(seed);
    bench = new RosTestBench(interfaces);
    clock = bench.clock();
    referee = new Referee(clock, tally);
    weather = new Weather(random.split(), clock, referee);
    ros = random.nextInt(5) == 0 ? bench.context(bench.network().joinBlind("blind")) : bench.ros();
    spanMillis = random.nextInt(12) == 0 ? 16_000 : random.nextInt(200, 1_500);
  }

  /** Returns the rules that were broken. */
  List<String> play() {
    bench.network().setLink(weather);
    ros.addGoalObserver(referee);
    for (int i = random.nextInt(1, 4); i > 0; i--) {
      var server = bench.server(Fibonacci.TYPE, "action" + i);
      server.onGoal(referee::accepted);
      weather.plan(server, spanMillis);
      weather.planImpostor(bench, server.name(), spanMillis);
      servers.add(server);
    }
    RosContext stranger = bench.context(bench.network().join("stranger"));
    Goal foreign = Goal.builder().order(Referee.FOREIGN_GOAL).build();
    var strangersGoal = stranger.actionClient(Fibonacci.TYPE, "action1").asyncSendGoal(foreign);

    runMissions();
    Set<GoalId> reported = new HashSet<>();
    boolean shutsDown = random.nextInt(6) == 0;
    if (shutsDown) {
      ros.shutDown().forEach(goal -> reported.add(goal.id()));
    }
    heal();

    referee.checkNoGoalOutlivesItsNode(reported, !shutsDown);
    referee.checkHolds();
    referee.checkEscalations(
        bench.escalations().stream().filter(call -> call.goal() != strangersGoal).toList());
    if (weather.isCalm() && !shutsDown) {
      referee.checkCancelsWerePrompt();
    }
    referee.checkServers(servers, strangersGoal);
    if (!shutsDown) {
      checkHoldsHaveLifted();
    }
    return referee.faults();
  }

  private void runMissions() {
    NodeSpec body =
        new RandomTree(random.split(), referee, servers.stream().map(ScriptedServer::name).toList())
            .make(random.nextInt(1, 4));
    NodeSpec timed =
        Trees.reactiveSequence(
            Trees.condition(
                "TickBegins",
                config -> {
                  tickDeadline = clock.elapsed().plus(BUDGET);
                  return true;
                }),
            body);
    Tree tree = build(timed);
    tree.addObserver(
        new TreeObserver() {
          @Override
          public void onTickEnd(Status status) {
            // A halt that comes during the tick's wait has a wait of its own.
            Duration limit = status == Status.RUNNING ? tickDeadline : tickDeadline.plus(BUDGET);
            referee.check(clock.elapsed().compareTo(limit) <= 0, "a tick overran the halt budget");
          }
        });
    for (int halts = random.nextInt(4); halts > 0; halts--) {
      clock.after(Duration.ofNanos(random.nextLong(spanMillis * 1_000_000L)), tree::halt);
    }
    clock.after(ofMillis(spanMillis), tree::close);
    while (!tree.isClosed()) {
      try {
        tree.run();
      } catch (TickException e) {
        referee.check(e.getMessage().contains("thrown in"), "a tick failed: " + e.getMessage());
      }
      clock.advance(ofMillis(random.nextInt(1, spanMillis / 10)));
    }
  }

  private Tree build(NodeSpec root) {
    TreeOptions options =
        bench
            .options()
            .service(RosContext.class, ros)
            .service(GoalScope.class, scope)
            .tickPeriod(ofMillis(spanMillis > 2_000 ? 200 : 20))
            .observer(referee)
            .build();
    return new TreeLoader(bench.registry()).build(root, options);
  }

  private void heal() {
    weather.clearUp();
    clock.advance(ofMillis(spanMillis + 2_000L));
    for (var server : servers) {
      server.script().onCancel(OnCancel.STOP).reject(false).succeedAfter(ofMillis(1));
      server.script().acceptAfter(Duration.ZERO);
    }
    // Long enough for a dead server to be unmatched.
    for (Duration time : List.of(ofSeconds(2), InMemoryNetwork.LEASE.plusSeconds(5))) {
      for (var server : servers) {
        for (var goal : server.goals()) {
          if (goal.state() == GoalState.CANCELING || goal.goal().order() < 0) {
            goal.abort(Result.builder().build());
          }
        }
      }
      clock.advance(time);
    }
  }

  private void checkHoldsHaveLifted() {
    referee.check(
        ros.liveGoals().stream()
            .allMatch(goal -> goal.stopProgress().isEmpty() && goal.options().stopGoal()),
        "goals are still live: " + ros.liveGoals());
    referee.check(
        bench.run(build(Trees.node(WaitForGoalsToStop.TYPE))) == Status.SUCCESS,
        "a hold has not lifted");
    for (var server : servers) {
      var goal =
          ros.actionClient(Fibonacci.TYPE, server.name())
              .asyncSendGoal(Goal.builder().order(Referee.FOREIGN_GOAL).build());
      clock.advance(ofMillis(10));
      referee.check(goal.wasAccepted(), "a new goal does not get through");
    }
  }
}
