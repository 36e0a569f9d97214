import {Goal} from 'belay/goal.js';
import {Run} from 'belay/run.js';
import {Series} from 'belay/series.js';

/** All that a trace has told so far. docs/trace-format.md describes its events. */
export class Trace {
  constructor() {
    this.runs = new Map();
    this.latestRun = undefined;
    this.goals = new Map();
    this.maps = new Series();
    this.poses = new Series();
    this.paths = new Series();
    this.now = 0;
    this.dropped = 0;
    this.damaged = 0;
    this.trimmedUntil = undefined;
    this.closed = false;
  }

  add(event) {
    try {
      this.apply(event);
      if (event.t > this.now) this.now = event.t;
    } catch (malformed) {
      this.damaged++;
    }
  }

  apply(event) {
    switch (event.event) {
      case 'tree':
        this.latestRun = new Run(event);
        this.runs.set(event.run, this.latestRun);
        break;
      case 'goal':
        this.goalStep(event);
        break;
      case 'map':
      case 'grid':
        this.maps.add(event.t, event);
        break;
      case 'pose':
        this.poses.add(event.t, event);
        break;
      case 'pose_lost':
        this.poses.add(event.t, undefined);
        break;
      case 'path':
        this.paths.add(event.t, event);
        break;
      case 'dropped':
        this.dropped += event.count;
        break;
      case 'damaged':
        this.damaged++;
        break;
      case 'trimmed':
        this.trimmedUntil = event.t;
        break;
      case 'closed':
        this.closed = true;
        break;
      default:
        this.runs.get(event.run)?.add(event);
    }
  }

  goalStep(event) {
    if (event.step === 'submitted') {
      const updated = this.goals.get(event.updates);
      this.goals.set(event.goal, new Goal(event, this.runs.get(event.run), updated));
    }
    const goal = this.goals.get(event.goal);
    goal?.add(event);
    this.runs.get(goal?.runNumber)?.touch(event.t);
  }

  /**
   * A run's goals, and any others that were live during it, such as the last run's stopping ones.
   */
  goalsOf(run) {
    const until = run.isOver() ? run.lastEvent : this.now;
    const overlaps = goal => goal.start <= until && (goal.end() ?? Infinity) > run.start;
    return [...this.goals.values()].filter(goal => goal.runNumber === run.number || overlaps(goal));
  }

  /** The goals of all runs that are not proved to have ended, as far as the trace goes. */
  openGoals() {
    return [...this.goals.values()].filter(goal => goal.end() === undefined);
  }

  /** When the last thing happened that belongs to a run. */
  endOf(run, goals) {
    const open = !run.isOver() || goals.some(goal => goal.end() === undefined);
    return open ? this.now : run.lastEvent;
  }
}
