package dev.belay.it.simulation;

import dev.belay.core.Cleanup;
import dev.belay.core.Cleanup.Cause;
import dev.belay.core.NodeConfig;
import dev.belay.core.NodeSpec;
import dev.belay.core.Status;
import dev.belay.core.TreeObserver;
import dev.belay.core.Trees;
import dev.belay.it.simulation.Probe.Ending;
import dev.belay.sim.kit.ManualClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Holds the rules of {@code TryFinally} against one tree. Probes around each work and each cleanup
 * say what is owed and what ran. The engine is believed only in when it gave a cleanup up, and it
 * must then have had a reason.
 */
final class CleanupRules implements TreeObserver {
  /** How a cleanup ended, for the tally. */
  enum Fate {
    FINISHED,
    FAILED,
    THREW,
    TIMED_OUT,
    BARRED,
    CALLED_OFF
  }

  private final ManualClock clock;
  private final Referee referee;
  private final Map<String, Site> sites = new HashMap<>();
  private final List<CleanupRun> all = new ArrayList<>();
  private final List<CleanupRun> owed = new ArrayList<>();
  private final List<CleanupRun> barred = new ArrayList<>();
  private final List<String> reports = new ArrayList<>();
  private boolean tickThrew;
  private boolean calledOff;

  CleanupRules(ManualClock clock, Referee referee) {
    this.clock = clock;
    this.referee = referee;
  }

  /** One {@code TryFinally}. */
  final class Site {
    final String name = "try" + sites.size() + "_";
    final Branch work;
    final Branch cleanup;
    final Duration timeout;
    private NodeConfig config;

    /** Null while the work is not under way. */
    private Duration workBeganAt;

    private CleanupRun due;

    private Site(Branch place, Duration timeout) {
      this.work = place.part();
      this.cleanup = place.cleanup();
      this.timeout = timeout;
    }
  }

  NodeSpec tryFinally(
      Branch place,
      Duration timeout,
      Function<Branch, NodeSpec> work,
      Function<Branch, NodeSpec> cleanup) {
    Site site = new Site(place, timeout);
    sites.put(site.name, site);
    return Trees.node(
            "TryFinally",
            Probe.around(work.apply(site.work), new WorkWatch(site)),
            Probe.around(cleanup.apply(site.cleanup), new CleanupWatch(site)))
        .named(site.name)
        .with("timeout", "" + timeout.toMillis())
        .with("cause", "{" + site.name + "}");
  }

  private final class WorkWatch implements Probe.Listener {
    private final Site site;

    WorkWatch(Site site) {
      this.site = site;
    }

    @Override
    public void began(NodeConfig config) {
      referee.check(site.due == null, "work began again before its cleanup was over");
      site.config = config;
      site.workBeganAt = clock.elapsed();
    }

    @Override
    public void ended(Ending ending) {
      site.due = new CleanupRun(site, causeOf(ending), site.workBeganAt);
      site.workBeganAt = null;
      all.add(site.due);
      owed.add(site.due);
    }

    private Cause causeOf(Ending ending) {
      return switch (ending) {
        case SUCCEEDED -> Cause.SUCCESS;
        case FAILED -> Cause.FAILURE;
        case THREW -> Cause.ERROR;
        case HALTED -> site.work.isInACleanup() ? Cause.HALTED : causeOfHalt();
      };
    }

    private Cause causeOfHalt() {
      if (tickThrew) {
        return Cause.ERROR;
      }
      return site.config.tree().isClosed() ? Cause.SHUTDOWN : Cause.HALTED;
    }
  }

  private final class CleanupWatch implements Probe.Listener {
    private final Site site;
    private CleanupRun run;

    CleanupWatch(Site site) {
      this.site = site;
    }

    @Override
    public void began(NodeConfig config) {
      run = site.due;
      if (run == null || run.startedAt != null) {
        referee.check(false, "a cleanup started that no work was owed");
        run = new CleanupRun(site, Cause.ERROR, clock.elapsed());
      }
      run.startedAt = clock.elapsed();
      referee.tally(run.cause);
      Object cause = config.blackboard().get(site.name).orElse("none");
      referee.check(
          run.cause.name().equals(cause), "a cleanup was told " + cause + " for " + run.cause);
      referee.check(
          owed.stream().noneMatch(inner -> inner.site.work.isWithin(site.work) && inner != run),
          "a cleanup started before an inner one was over");
    }

    @Override
    public void ticked() {
      referee.check(!run.isOutOfTime(clock.elapsed()), "a cleanup ran past its timeout");
      referee.check(!run.isPaused(), "a paused cleanup was ticked");
      referee.check(!calledOff, "a cleanup ran after the cleanups were halted");
    }

    @Override
    public void paused() {
      run.stopTime(clock.elapsed());
    }

    @Override
    public void ended(Ending ending) {
      referee.check(
          ending != Ending.HALTED || calledOff || run.isOutOfTime(clock.elapsed()),
          "a cleanup was halted before its timeout");
      end(
          run,
          switch (ending) {
            case SUCCEEDED -> Fate.FINISHED;
            case FAILED -> Fate.FAILED;
            case THREW -> Fate.THREW;
            case HALTED -> calledOff ? Fate.CALLED_OFF : Fate.TIMED_OUT;
          });
    }
  }

  private void end(CleanupRun run, Fate fate) {
    referee.tally(fate);
    run.endedAt = clock.elapsed();
    run.finished = fate == Fate.FINISHED;
    run.site.due = null;
    owed.remove(run);
  }

  @Override
  public void onCleanupEnd(Cleanup cleanup) {
    CleanupRun run = sites.get(cleanup.node().config().name()).due;
    if (run != null && run.startedAt == null) {
      end(run, calledOff ? Fate.CALLED_OFF : Fate.BARRED);
      if (!calledOff) {
        barred.add(run);
      }
    }
  }

  @Override
  public void onTickError(Throwable error) {
    tickThrew = true;
  }

  @Override
  public void onTickEnd(Status status) {
    tickThrew = false;
  }

  /** As by a second signal. */
  void cleanupsHalted() {
    calledOff = true;
  }

  /** The context's hook for what did not finish. */
  void reported(String sentence) {
    reports.add(sentence);
  }

  /** The cleanups that a goal of this branch must wait for, if its node starts now. */
  List<CleanupRun> holding(Branch branch) {
    List<CleanupRun> holding = new ArrayList<>();
    for (CleanupRun run : owed) {
      boolean isBeside =
          owed.stream()
              .map(other -> other.site.cleanup)
              .anyMatch(own -> branch.isWithin(own) && !run.site.work.isWithin(own));
      if (!isBeside && !run.isPaused()) {
        holding.add(run);
      }
    }
    return holding;
  }

  /** Watches a node that must not succeed while a cleanup holds its branch. */
  NodeSpec waitsForThem(NodeSpec node, Branch branch) {
    return Probe.around(
        node,
        new Probe.Listener() {
          @Override
          public void ended(Ending ending) {
            referee.check(
                ending != Ending.SUCCEEDED || holding(branch).isEmpty(),
                "a wait succeeded before a cleanup was over");
          }
        });
  }

  /** For when a call that ends a run of the tree has returned. */
  void checkNoneIsLeft(String call) {
    referee.check(owed.isEmpty(), call + " returned before a cleanup was over");
    referee.check(
        sites.values().stream().allMatch(site -> site.workBeganAt == null),
        call + " returned while work was under way");
  }

  void checkLapses(Lapses lapses) {
    for (CleanupRun run : all) {
      referee.check(
          run.startedAt == null || !lapses.surelyBars(run.workBeganAt, run.startedAt),
          "a cleanup started after a lapsed lease");
    }
    for (CleanupRun run : barred) {
      referee.check(lapses.mayBar(run.endedAt), "a cleanup did not start, and had no reason");
    }
  }

  void checkReports() {
    for (Site site : sites.values()) {
      long unfinished = all.stream().filter(run -> run.site == site && !run.finished).count();
      long reported = reports.stream().filter(report -> report.contains(site.name)).count();
      referee.check(
          reported == unfinished,
          unfinished + " cleanups did not finish, and " + reported + " were reported");
    }
  }
}
