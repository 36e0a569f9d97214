/** A stretch of a run that has a lane of its own, as a goal has. */
class Span {
  constructor(start) {
    this.start = start;
    this.ending = undefined;
  }

  /** Only the first call counts. */
  close(time, phase, label) {
    this.ending = this.ending ?? {time, phase, label};
  }

  /** When it was over; undefined while it is not. */
  end() {
    return this.ending?.time;
  }

  isLiveAt(time) {
    return this.start <= time && !(this.end() <= time);
  }

  lengthAt(time) {
    return Math.min(this.end() ?? time, time) - this.start;
  }
}

/**
 * A pause by the node `by`, or else of the whole tree. It ends when one of its nodes is no longer
 * paused.
 */
export class Pause extends Span {
  constructor({pause, t, rule}, by, trigger) {
    super(t);
    this.tone = 'paused';
    this.id = pause;
    this.rule = rule;
    this.by = by;
    this.trigger = trigger;
    this.steps = [];
  }

  stateAt(time) {
    return this.isLiveAt(time) ? {phase: 'paused', label: 'paused'} : this.ending;
  }
}

/** One run of the cleanup of the TryFinally `by`. */
export class Cleanup extends Span {
  constructor({cleanup, t, cause}, by) {
    super(t);
    this.tone = 'cleanup';
    this.id = cleanup;
    this.cause = cause;
    this.by = by;
    this.root = by.children[1];
    this.failure = undefined;
  }

  finish({t, failure}) {
    this.failure = failure;
    this.close(t, failure ? 'failure' : 'success', failure ? 'did not finish' : 'finished');
  }

  /** Why it did not finish, if that is known at `time`. */
  failureAt(time) {
    return this.end() <= time ? this.failure : undefined;
  }

  stateAt(time) {
    if (!this.isLiveAt(time)) return this.ending;
    return this.root.statuses.at(time) === 'PAUSED' ? {phase: 'paused', label: 'paused'} :
                                                      {phase: 'cleanup', label: 'under way'};
  }
}
