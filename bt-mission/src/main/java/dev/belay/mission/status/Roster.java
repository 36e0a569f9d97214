package dev.belay.mission.status;

import dev.belay.core.Tree;
import dev.belay.mission.operator.MissionStatus;
import dev.belay.mission.operator.MissionStatus.State;
import dev.belay.ros2.RosContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** A node's missions: those that have not ended, and the last few that have. Thread-safe. */
public final class Roster {
  /**
   * Ended missions are kept, so that a watcher also sees one that ran between two status messages.
   */
  private static final int MOST_ENDED = 16;

  private static final int MOST_OPEN = 128;

  private final RosContext ros;
  private final Runnable changed;
  private final Set<Entry> open = new LinkedHashSet<>();
  private final Deque<MissionStatus> ended = new ArrayDeque<>();
  private long count;

  /** {@code changed} is told of each change, and must be brief. */
  public Roster(RosContext ros, Runnable changed) {
    this.ros = ros;
    this.changed = changed;
  }

  /** Adds a mission that has no goal, and gives it a number. */
  public synchronized Entry add(String tree) {
    return add(Long.toString(++count), tree);
  }

  /** Adds a mission that waits. */
  public synchronized Entry add(String id, String tree) {
    Entry entry = new Entry(id, Texts.cut(tree, Texts.NAME));
    open.add(entry);
    return entry;
  }

  /** All missions, with the ended ones first. */
  public synchronized List<MissionStatus> missions() {
    List<MissionStatus> all = new ArrayList<>(ended);
    // Keep the newest. Only missions in doubt can exceed the limit.
    open.stream()
        .skip(Math.max(0, open.size() - MOST_OPEN))
        .forEach(entry -> all.add(entry.status.get()));
    return all;
  }

  private synchronized void end(Entry entry) {
    if (open.remove(entry)) {
      ended.add(entry.status.get());
      if (ended.size() > MOST_ENDED) {
        ended.remove();
      }
    }
  }

  /** The entry of one mission. */
  public final class Entry {
    private final String id;
    private final String tree;
    private volatile Supplier<MissionStatus> status;

    private Entry(String id, String tree) {
      this.id = id;
      this.tree = tree;
      status = () -> new MissionStatus(id, tree, State.WAITING, "", List.of());
    }

    /** As {@link MissionStatus#name}. */
    public String name() {
      return status.get().name();
    }

    /** From now on the mission's status comes from this tree. Call it before the first tick. */
    public void follow(Tree running) {
      TreeView view = new TreeView(running, ros, changed);
      running.addObserver(view);
      long now = ros.scheduler().nanos();
      status = () -> view.status(id, tree, now);
    }

    /** Shows a state that cannot be read from the tree. */
    public void show(State state, String detail) {
      var fixed = new MissionStatus(id, tree, state, Texts.cut(detail, Texts.SENTENCE), List.of());
      status = () -> fixed;
      if (state.hasEnded()) {
        end(this);
      }
      changed.run();
    }
  }
}
