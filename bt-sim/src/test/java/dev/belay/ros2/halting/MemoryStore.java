package dev.belay.ros2.halting;

import dev.belay.ros2.action.GoalId;
import dev.belay.ros2.action.Guard;
import dev.belay.ros2.action.LeftoverStore;
import dev.belay.ros2.supervision.Json;
import dev.belay.ros2.supervision.OrphanJson;
import dev.belay.sim.kit.ManualClock;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A node's leftovers in virtual time. Each run of the node gets a view, which its death ends. */
public final class MemoryStore {
  private record Kept(Guard.Orphan goal, Duration at, boolean dormant) {}

  private final ManualClock clock;
  private final Map<GoalId, Kept> goals = new LinkedHashMap<>();
  private LeftoverStore current = LeftoverStore.NONE;

  public MemoryStore(ManualClock clock) {
    this.clock = clock;
  }

  public Set<GoalId> ids() {
    return Set.copyOf(goals.keySet());
  }

  /** From now on the run that has a view changes nothing. */
  public void kill() {
    current = LeftoverStore.NONE;
  }

  public LeftoverStore nextRun() {
    current = new View();
    return current;
  }

  private final class View implements LeftoverStore {
    @Override
    public List<Leftover> takeOver() {
      // Through the text that a file would hold.
      return goals.values().stream()
          .map(
              kept ->
                  new Leftover(
                      OrphanJson.read(new Json(OrphanJson.write(kept.goal()))),
                      clock.elapsed().minus(kept.at()),
                      kept.dormant()))
          .toList();
    }

    @Override
    public void keep(Guard.Orphan goal) {
      if (current == this) {
        goals.put(goal.id(), new Kept(goal, clock.elapsed(), false));
      }
    }

    @Override
    public void demote(GoalId goal) {
      if (current == this) {
        goals.computeIfPresent(goal, (id, kept) -> new Kept(kept.goal(), kept.at(), true));
      }
    }

    @Override
    public void drop(GoalId goal) {
      if (current == this) {
        goals.remove(goal);
      }
    }
  }
}
