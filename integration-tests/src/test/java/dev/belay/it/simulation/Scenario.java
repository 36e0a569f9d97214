package dev.belay.it.simulation;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.belay.core.HaltCause;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeSpec;
import dev.belay.core.NodeType;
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
import dev.belay.it.simulation.RandomTree.Careless;
import dev.belay.msg.Interfaces;
import dev.belay.ros2.GoalScope;
import dev.belay.ros2.RosContext;
import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.GoalState;
import dev.belay.ros2.nodes.WaitForGoalsToStop;
import dev.belay.sim.kit.InMemoryNetwork;
import dev.belay.sim.kit.ManualClock;
import dev.belay.sim.kit.RosTestBench;
import dev.belay.sim.kit.RosTestBench.Escalation;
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
  /** What a test can spoil, to show that the rules notice. */
  enum Sabotage {
    NONE,
    NO_REPORTS,
    NO_CLEANUPS,
    NO_PAUSE
  }

  private static final Duration BUDGET = ofMillis(50);

  private final SplittableRandom random;
  private final RosTestBench bench;
  private final ManualClock clock;
  private final Referee referee;
  private final Weather weather;
  private final RosContext ros;
  private final List<Escalation> escalations = new ArrayList<>();
  private final Sabotage sabotage;
  private final GoalScope scope = new GoalScope();
  private final List<ScriptedServer<Goal, Feedback, Result>> servers = new ArrayList<>();

  /** Most seeds are short; some outlast a DDS lease. */
  private final int spanMillis;

  Scenario(long seed, Interfaces interfaces, Map<Enum<?>, Long> tally, Sabotage sabotage) {
    this.sabotage = sabotage;
    random = new SplittableRandom(seed);
    bench = new RosTestBench(interfaces);
    clock = bench.clock();
    referee = new Referee(clock, tally);
    weather = new Weather(random.split(), clock, referee);
    InMemoryNetwork network = bench.network();
    ros =
        RosContext.builder(
                random.nextInt(5) == 0 ? network.joinBlind("blind") : network.join("mission"),
                interfaces)
            .scheduler(clock)
            .goalIds(random.split())
            .startupTimeout(Duration.ZERO)
            .lease(Duration.ofDays(365))
            .onEscalation((goal, outcome) -> escalations.add(new Escalation(goal, outcome)))
            .onUnfinished(this::report)
            .closeAtExit(false)
            .build();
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
    Goal foreign = Goal.builder().order(Referee.FOREIGN_GOAL).build();
    var strangersGoal = bench.ros().actionClient(Fibonacci.TYPE, "action1").asyncSendGoal(foreign);

    Set<GoalId> reported = new HashSet<>();
    boolean shutsDown = random.nextInt(6) == 0;
    Tree tree = load();
    if (shutsDown && random.nextBoolean()) {
      runUntil(tree, ofMillis(spanMillis / 2));
      tickForAWhile(tree);
    } else {
      clock.after(ofMillis(spanMillis), tree::close);
      runUntil(tree, Duration.ofDays(1));
    }
    if (shutsDown) {
      ros.shutDown().forEach(goal -> reported.add(goal.id()));
      referee.cleanups().checkNoneIsLeft("shutDown()");
    }
    heal();

    referee.checkNoGoalOutlivesItsNode(reported, !shutsDown);
    referee.checkHolds();
    referee.checkResumes();
    referee.cleanups().checkLapses(new Lapses(referee));
    referee.cleanups().checkReports();
    referee.checkEscalations(escalations);
    if (weather.isCalm() && !shutsDown) {
      referee.checkCancelsWerePrompt();
    }
    referee.checkServers(servers, strangersGoal);
    if (!shutsDown) {
      checkHoldsHaveLifted();
    }
    return referee.faults();
  }

  private void report(String unfinished) {
    if (sabotage != Sabotage.NO_REPORTS) {
      referee.cleanups().reported(unfinished);
    }
  }

  private Tree load() {
    List<TreeObserver> rules = referee.newTree();
    List<String> actions = servers.stream().map(ScriptedServer::name).toList();
    NodeSpec body =
        new RandomTree(random.split(), referee, actions, referee.pauses().root)
            .make(random.nextInt(1, 4));
    if (sabotage == Sabotage.NO_PAUSE) {
      bench.registry().register(NodeType.control("PauseWhen", c -> new Careless(c, random)));
    }
    var budget = new BudgetWatch();
    Tree tree = build(Trees.reactiveSequence(Trees.condition("TickBegins", budget::begin), body));
    ros.closeAtShutdown(tree);
    rules.forEach(tree::addObserver);
    tree.addObserver(budget);
    tree.addObserver(new Watchdog(tree, clock, referee));
    for (int halts = random.nextInt(4); halts > 0; halts--) {
      clock.after(Duration.ofNanos(random.nextLong(spanMillis * 1_000_000L)), tree::halt);
    }
    referee.pauses().plan(tree, clock, random, spanMillis);
    if (sabotage == Sabotage.NO_CLEANUPS) {
      tree.haltCleanups();
    } else if (random.nextInt(20) == 0) {
      clock.after(
          ofMillis(random.nextInt(2 * spanMillis)),
          () -> {
            referee.cleanups().cleanupsHalted();
            ros.haltCleanups();
          });
    }
    return tree;
  }

  /** Times each tick from its root, or from its wait if only cleanups are ticked. */
  private final class BudgetWatch implements TreeObserver {
    private Duration began;

    boolean begin(NodeConfig config) {
      began = clock.elapsed();
      return true;
    }

    @Override
    public void onHaltWaitBegin() {
      began = began == null ? clock.elapsed() : began;
    }

    @Override
    public void onTickEnd(Status status) {
      // A halt that comes during the tick's wait has a wait of its own.
      check(status == Status.RUNNING ? BUDGET : BUDGET.multipliedBy(2));
    }

    @Override
    public void onTreeHalted(HaltCause cause) {
      check(BUDGET);
    }

    private void check(Duration limit) {
      referee.check(
          began == null || clock.elapsed().minus(began).compareTo(limit) <= 0,
          "a tick overran the halt budget");
      began = null;
    }
  }

  private void runUntil(Tree tree, Duration end) {
    var last = clock.at(end.toNanos(), tree::halt);
    while (!tree.isClosed() && clock.elapsed().compareTo(end) < 0) {
      if (random.nextInt(5) == 0) {
        tickForAWhile(tree);
        tree.halt();
        referee.cleanups().checkNoneIsLeft("halt()");
      } else {
        call(tree::run);
        referee.cleanups().checkNoneIsLeft("run()");
      }
      clock.advance(ofMillis(random.nextInt(1, spanMillis / 10)));
    }
    last.cancel();
  }

  /** So that a halt or a shutdown finds the tree between ticks, with no thread in it. */
  private void tickForAWhile(Tree tree) {
    for (int ticks = random.nextInt(1, 12); ticks > 0; ticks--) {
      call(tree::tick);
      clock.advance(tree.options().tickPeriod());
    }
  }

  private void call(Runnable ticking) {
    try {
      ticking.run();
    } catch (TickException e) {
      referee.check(e.getMessage().contains("thrown in"), "a tick failed: " + e.getMessage());
    }
  }

  private Tree build(NodeSpec root) {
    TreeOptions options =
        bench
            .options()
            .service(RosContext.class, ros)
            .service(GoalScope.class, scope)
            .tickPeriod(ofMillis(spanMillis > 2_000 ? 200 : 20))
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
