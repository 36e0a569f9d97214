import {byId, chip, html, show} from 'belay/dom.js';
import {count, seconds} from 'belay/format.js';

const TONES = {
  'ERROR': 'failure',
  'CLEANING UP': 'cleanup'
};

/** The notice about branches that are paused while the rest of the tree goes on. */
function pauseNotice({run, states, time}) {
  const isPaused = node => states.get(node)?.status === 'PAUSED';
  const tops = run.nodes.filter(node => isPaused(node) && !isPaused(node.parent));
  if (tops.length === 0 || run.standingAt(time) === 'PAUSED') return undefined;
  const others = tops.length > 1 ? `, and ${tops.length - 1} more` : '';
  return chip('paused', `${tops[0].name} is paused${others}`);
}

function cleanupNotices({cleanups, time}) {
  const unfinished = cleanups.filter(cleanup => cleanup.failureAt(time));
  const latest = unfinished.pop();
  return [
    latest && chip('failure', `The cleanup of ${latest.by.name} ${latest.failure}`),
    unfinished.length > 0 &&
        chip('failure', `${count(unfinished.length, 'earlier cleanup')} did not finish`),
  ];
}

/** Goals that may be moving the robot now are reported at every position of the slider. */
function goalNotices({trace, goals, time, isCutOff}) {
  const open = trace.openGoals();
  const inDoubt = open.filter(goal => goal.isInDoubt()).length;
  const unknown = isCutOff ? open.length - inDoubt : 0;
  const past = goals.filter(goal => goal.states.at(time)?.phase === 'doubt' && !goal.isInDoubt());
  const danger = 'the robot may still be moving';
  return [
    inDoubt > 0 && chip('doubt', `${count(inDoubt, 'goal')} in doubt: ${danger}`),
    unknown > 0 && chip('doubt', `The state of ${count(unknown, 'goal')} is unknown: ${danger}`),
    past.length > 0 && chip('halted', `${count(past.length, 'goal')} in doubt at this time`),
  ];
}

function notices(frame, source) {
  const {trace, run, isCutOff} = frame;
  const stop =
      source === 'report' ? 'The trace is incomplete' : `No data since ${seconds(trace.now)}`;
  return [
    ...goalNotices(frame),
    ...cleanupNotices(frame),
    pauseNotice(frame),
    trace.dropped > 0 && chip('halted', `${count(trace.dropped, 'event')} dropped`),
    trace.damaged > 0 && chip('halted', `${count(trace.damaged, 'line')} unreadable`),
    isCutOff && !trace.closed && chip('halted', stop),
    source === 'outdated' &&
        chip('halted', 'This is an earlier run: the new command has not started a tree'),
    trace.trimmedUntil > run.start &&
        chip('idle', `Incomplete before ${seconds(trace.trimmedUntil)}`),
  ];
}

/** It says Live only while what the page shows is happening now. */
function sourceChip(frame, source) {
  if (source === 'report') return chip('idle', 'Report');
  if (frame?.trace.closed) return chip('idle', 'Ended');
  if (source !== 'live') return chip('failure', 'Disconnected');
  return frame && !frame.isNewest ? chip('halted', 'Looking back') : chip('running', 'Live');
}

/** Whether the trace breaks off here, in the middle of the run. */
function breaksOff({run, time, end, isCutOff}) {
  return isCutOff && time >= end && !run.isOver();
}

function resultChip(frame) {
  const status = frame.run.standingAt(frame.time);
  return breaksOff(frame) ? chip('idle', `UNKNOWN, last seen ${status}`) :
                            chip(TONES[status] ?? status.toLowerCase(), status);
}

/** The top bar: the tree, its status, which run this is, and what the user must know. */
export class Header {
  constructor(cursor) {
    byId('runs').addEventListener('change', ({target}) => {
      cursor.showRun(target.selectedIndex === 0 ? undefined : Number(target.value));
    });
    this.cursor = cursor;
  }

  render(frame, source) {
    show(byId('source'), sourceChip(frame, source));
    show(byId('now'), source === 'live' && !frame?.isCutOff ? 'Live' : 'End');
    if (!frame) return;
    const {trace, run} = frame;
    document.body.classList.toggle('broken-off', breaksOff(frame));
    document.title = `${run.id} · Belay`;
    show(byId('tree-id'), run.id);
    show(byId('result'), resultChip(frame));
    const started = new Date(run.started).toLocaleString();
    show(byId('facts'), `${count(run.nodes.length, 'node')} · ${started}`);
    show(byId('notices'), notices(frame, source));

    const option = each => html(
        'option', {value: each.number},
        `Run ${each.number}: ${each.id}, ${each.standingAt(Infinity)}`);
    const runs = byId('runs');
    runs.hidden = trace.runs.size < 2;
    show(runs, html('option', {value: ''}, 'Newest run'), [...trace.runs.values()].map(option));
    const chosen = String(this.cursor.runNumber ?? '');
    if (runs.value !== chosen) runs.value = chosen;
  }
}
