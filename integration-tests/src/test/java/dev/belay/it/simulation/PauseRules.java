package dev.belay.it.simulation;

import dev.belay.core.HaltCause;
import dev.belay.core.Node;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeSpec;
import dev.belay.core.Status;
import dev.belay.core.Tree;
import dev.belay.core.TreeObserver;
import dev.belay.core.Trees;
import dev.belay.it.simulation.Probe.Ending;
import dev.belay.sim.kit.ManualClock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;

/**
 * Pauses one tree and its branches at random, and works out which of them must stand still. The
 * {@link Referee} holds that against their goals.
 */
final class PauseRules implements TreeObserver {
  /** For the tally. */
  enum Pause {
    OF_THE_TREE,
    OF_A_BRANCH,
    WITH_A_HANDLER
  }

  final Branch root = Branch.root();

  private final Referee referee;
  private final Map<String, Site> sites = new HashMap<>();

  PauseRules(Referee referee) {
    this.referee = referee;
  }

  /** One {@code PauseWhen}, whose condition keeps its answer for some ticks. */
  private final class Site implements Probe.Listener {
    final Branch work;
    final SplittableRandom random;
    boolean hasHandler;
    boolean holds;
    boolean needsHandling;

    /** Whether the condition has failed since the handler last started. */
    boolean cleared;

    Site(Branch work, SplittableRandom random) {
      this.work = work;
      this.random = random;
    }

    boolean ask(NodeConfig config) {
      holds = random.nextInt(holds ? 4 : 6) == 0 ? !holds : holds;
      if (holds && (!work.held || (cleared && !needsHandling))) {
        referee.tally(hasHandler ? Pause.WITH_A_HANDLER : Pause.OF_A_BRANCH);
        needsHandling = hasHandler;
        cleared = false;
      }
      cleared |= !holds;
      work.held |= holds;
      return holds;
    }

    @Override
    public void ticked() {
      referee.check(!holds && !needsHandling, "paused work was ticked");
      work.held = holds || needsHandling;
    }
  }

  /** A null handler is none. */
  NodeSpec pauseWhen(
      Branch place, SplittableRandom random, Function<Branch, NodeSpec> work, NodeSpec handler) {
    Site site = new Site(place.part(), random);
    String name = "pause" + sites.size();
    sites.put(name, site);
    NodeSpec condition = Trees.condition("Switch", site::ask);
    NodeSpec body = Probe.around(work.apply(site.work), site);
    if (handler == null) {
      return Trees.node("PauseWhen", condition, body).named(name);
    }
    site.hasHandler = true;
    var watch =
        new Probe.Listener() {
          @Override
          public void began(NodeConfig config) {
            referee.check(site.needsHandling, "a handler ran twice for one cause");
          }

          @Override
          public void ended(Ending ending) {
            site.needsHandling = false;
          }
        };
    return Trees.node("PauseWhen", condition, body, Probe.around(handler, watch)).named(name);
  }

  /** Plans an operator's pauses, each with its resume. They may overlap. */
  void plan(Tree tree, ManualClock clock, SplittableRandom random, int spanMillis) {
    for (int pauses = random.nextInt(-2, 4); pauses > 0; pauses--) {
      Duration start = Duration.ofNanos(random.nextLong(spanMillis * 1_000_000L));
      int longest = random.nextBoolean() ? 40 : spanMillis / 3;
      clock.after(
          start,
          () -> {
            var unused = tree.pause().thenAccept(this::paused);
          });
      clock.after(
          start.plusNanos(random.nextLong(1, longest * 1_000_000L)),
          () -> {
            tree.resume();
            root.held = false;
          });
    }
  }

  private void paused(boolean isPaused) {
    if (isPaused) {
      referee.tally(Pause.OF_THE_TREE);
      root.held = true;
      referee.checkPausedGoals();
    }
  }

  @Override
  public void onTransition(Node node, Status from, Status to) {
    Site site = from == Status.RUNNING ? sites.get(node.config().name()) : null;
    if (site != null) {
      site.work.held = false;
      site.needsHandling = false;
    }
  }

  @Override
  public void onTickEnd(Status status) {
    root.held &= status == Status.RUNNING;
  }

  @Override
  public void onTreeHalted(HaltCause cause) {
    root.held = false;
  }
}
