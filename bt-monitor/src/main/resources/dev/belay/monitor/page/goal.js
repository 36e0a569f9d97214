import {duration} from 'belay/format.js';
import {Series} from 'belay/series.js';

// After these failures Belay goes on following the goal, since it may be running.
const UNPROVED = new Set(['ACCEPT_TIMEOUT', 'SERVER_LOST', 'FEEDBACK_TIMEOUT']);

function state(phase, label, over = false) {
  return {phase, label, over};
}

const STATE_UNKNOWN = state('doubt', 'state unknown');

/** One goal's life. `updated` is the goal that it is to replace, if it is an update. */
export class Goal {
  constructor(submitted, run, updated) {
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
    this.isStopGoal = submitted.stop_goal;
    this.updated = updated;
    this.update = undefined;
    this.first = updated?.first ?? this;
    this.updateNumber = updated ? updated.updateNumber + 1 : 0;
    if (updated) updated.update = this;
  }

  add(event) {
    if (event.step === 'feedback') this.feedback.add(event.t, event.value);
    if (event.step === 'cancel_sent') this.cancels.push(event.t);
    if (event.step === 'finished') this.finished = event;
    if (event.result === 'REJECTED') this.updated?.keep(event.t);
    if (event.step === 'accepted') this.updated?.add({t: event.t, step: 'overtaken'});
    const next = this.stateAfter(event);
    if (next) this.states.add(event.t, next);
    if (event.step === 'stopping' && !event.inner_only) this.stopping = this.stopping ?? event;
  }

  /** Its update was rejected, so its own end counts after all. */
  keep(time) {
    this.update = undefined;
    if (this.finished?.replaced) this.add({...this.finished, t: time, replaced: false});
  }

  stateAfter({step, outcome, in_doubt: inDoubt, inner_only: innerOnly, result, paused, replaced}) {
    switch (step) {
      case 'submitted':
        return state('waiting', 'waiting for a server');
      case 'sent':
        return !this.stopping && state('waiting', 'sent');
      case 'accepted':
        return !this.stopping && state('running', 'running');
      case 'overtaken':
        return !this.stopping && !this.finished && state('running', 'being replaced');
      case 'stopping':
        if (innerOnly) return state('waiting', 'ended, and its inner goals are stopping');
        return paused ? state('paused', 'stopping for a pause') : state('halted', 'stopping');
      case 'outcome':
        if (inDoubt) return state('doubt', `in doubt: ${outcome}`);
        if (!this.stopping && this.finished) return {...this.stateAfter(this.finished), over: true};
        if (!this.stopping?.paused) return state('halted', outcome, true);
        // With any other outcome, the pause was not what ended the goal.
        return state('paused', `${outcome} ${outcome === 'CANCELED' ? 'for' : 'at'} a pause`, true);
      case 'released':
        return state('idle', 'released', true);
      case 'finished':
        if (this.stopping) return undefined;
        if (replaced) return state('replaced', 'replaced by its update', true);
        if (this.updated && result === 'REJECTED') return state('idle', 'update rejected', true);
        return state(result === 'SUCCEEDED' ? 'success' : 'failure', result, !UNPROVED.has(result));
      default:
        return undefined;
    }
  }

  /** When the goal was known to be over; undefined while it is not. */
  end() {
    return this.states.last().over ? this.states.times.at(-1) : undefined;
  }

  /** The last goal in its chain of updates; this goal if it has no update. */
  lastUpdate() {
    let goal = this;
    while (goal.update) goal = goal.update;
    return goal;
  }

  /** Whether it is an update that did not replace the previous goal. */
  wasTurnedDown() {
    return this.updated !== undefined && this.updated.update !== this;
  }

  isInDoubt() {
    return this.states.last().phase === 'doubt';
  }

  /** Its state in a frame. Where the trace is cut off, the state of a live goal is unknown. */
  stateIn({time, end, isCutOff}) {
    const current = this.states.at(time);
    return isCutOff && time >= end && !current.over && !this.isInDoubt() ? STATE_UNKNOWN : current;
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

  /** How long after `since` the cancel was sent and the goal ended, as far as known at `time`. */
  stopTimes(since, time) {
    const after = (what, when) => when <= time && `${what} +${duration(when - since)}`;
    const ending = this.states.last().label === 'released' ? 'released' : 'stopped';
    return [after('cancel', this.cancels[0]), after(ending, this.end())].filter(Boolean);
  }
}

/** One call of a service. It is drawn as a goal is. */
export class Call extends Goal {
  constructor(sent, run) {
    super({...sent, action: sent.service}, run);
  }

  add(event) {
    super.add(event);
    if (event.step !== 'sent') this.finished = {...event, result: this.states.last().label};
  }

  stateAfter({step, reason}) {
    if (step === 'sent') return state('running', 'called');
    if (step === 'answered') return state('success', 'answered', true);
    return reason ? state('failure', reason, true) : state('halted', 'stopped waiting', true);
  }
}
