import {duration} from 'belay/format.js';
import {Series} from 'belay/series.js';

// After these failures Belay goes on following the goal, since it may be running.
const UNPROVED = new Set(['ACCEPT_TIMEOUT', 'SERVER_LOST', 'FEEDBACK_TIMEOUT']);

function state(phase, label, over = false) {
  return {phase, label, over};
}

/** One goal's life. */
export class Goal {
  constructor(submitted, run) {
    const node = run?.node(submitted.node);
    this.id = submitted.goal;
    this.runNumber = submitted.run;
    this.node = node;
    this.name = node?.name ?? submitted.sender;
    this.action = submitted.action;
    this.place = node?.scope > 0 ? `${run.scopes[node.scope].name} · ${this.action}` : this.action;
    this.request = submitted.request;
    this.start = submitted.t;
    this.feedback = new Series();
    this.states = new Series();
    this.cancels = [];
    this.stopping = undefined;
    this.finished = undefined;
  }

  add(event) {
    if (event.step === 'feedback') this.feedback.add(event.t, event.value);
    if (event.step === 'cancel_sent') this.cancels.push(event.t);
    if (event.step === 'finished') this.finished = event;
    const next = this.stateAfter(event);
    if (next) this.states.add(event.t, next);
    if (event.step === 'stopping') this.stopping = this.stopping ?? event;
  }

  stateAfter({step, outcome, in_doubt: inDoubt, result, paused}) {
    switch (step) {
      case 'submitted':
        return state('waiting', 'waiting for a server');
      case 'sent':
        return !this.stopping && state('waiting', 'sent');
      case 'accepted':
        return !this.stopping && state('running', 'running');
      case 'stopping':
        return paused ? state('paused', 'stopping for a pause') : state('halted', 'stopping');
      case 'outcome':
        if (inDoubt) return state('doubt', `in doubt: ${outcome}`);
        if (!this.stopping?.paused) return state('halted', outcome, true);
        // With any other outcome, it ended in a way of its own.
        return state('paused', `${outcome} ${outcome === 'CANCELED' ? 'for' : 'at'} a pause`, true);
      case 'released':
        return state('idle', 'released', true);
      case 'finished':
        if (this.stopping) return undefined;
        return state(result === 'SUCCEEDED' ? 'success' : 'failure', result, !UNPROVED.has(result));
      default:
        return undefined;
    }
  }

  /** When the goal was known to be over; undefined while it is not. */
  end() {
    return this.states.last().over ? this.states.times.at(-1) : undefined;
  }

  isLiveAt(time) {
    return this.states.at(time)?.over === false;
  }

  /** The stretches of its life until `time`, each with `from`, `to` and `phase`. */
  phases(time) {
    const {times, values} = this.states;
    return values
        .map((each, i) => ({...each, from: times[i], to: Math.min(times[i + 1] ?? time, time)}))
        .filter(each => !each.over && each.from <= time);
  }

  /** How long after `since` the cancel left and the goal ended, as far as known at `time`. */
  stopTimes(since, time) {
    const after = (what, when) => when <= time && `${what} +${duration(when - since)}`;
    const ending = this.states.last().label === 'released' ? 'released' : 'stopped';
    return [after('cancel', this.cancels[0]), after(ending, this.end())].filter(Boolean);
  }
}
