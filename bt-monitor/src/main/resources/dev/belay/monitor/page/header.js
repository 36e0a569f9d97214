import {byId, chip, html, show} from 'belay/dom.js';
import {count, seconds} from 'belay/format.js';

const SOURCES = {
  live: ['running', 'Live'],
  lost: ['idle', 'Disconnected'],
  report: ['idle', 'Report'],
};

const TONES = {
  'ERROR': 'failure',
  'CLEANING UP': 'cleanup'
};

/** Of the branches that are paused while the rest of the tree goes on. */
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

function notices(frame, source) {
  const {trace, run, goals, time} = frame;
  const inDoubt = goals.filter(goal => goal.states.at(time)?.phase === 'doubt');
  const unended = source !== 'live' && !trace.closed;
  return [
    inDoubt.length > 0 &&
        chip('doubt', `${count(inDoubt.length, 'goal')} in doubt: the robot may still be moving`),
    ...cleanupNotices(frame),
    pauseNotice(frame),
    trace.dropped > 0 && chip('halted', `${count(trace.dropped, 'event')} dropped`),
    trace.damaged > 0 && chip('halted', `${count(trace.damaged, 'line')} unreadable`),
    unended && chip('halted', 'The trace stops short'),
    trace.trimmedUntil > run.start &&
        chip('idle', `Incomplete before ${seconds(trace.trimmedUntil - run.start, 0)}`),
  ];
}

/** The top bar: the tree, how it stands, which run this is, and what the user must know. */
export class Header {
  constructor(cursor) {
    byId('runs').addEventListener('change', ({target}) => {
      cursor.showRun(target.selectedIndex === 0 ? undefined : Number(target.value));
    });
    this.cursor = cursor;
  }

  render(frame, source) {
    const ended = source === 'lost' && frame?.trace.closed;
    show(byId('source'), ended ? chip('idle', 'Ended') : chip(...SOURCES[source]));
    byId('now').textContent = source === 'live' ? 'Live' : 'End';
    if (!frame) return;
    const {trace, run, time} = frame;
    const status = run.standingAt(time);
    document.title = `${run.id} · Belay`;
    show(byId('tree-id'), run.id);
    show(byId('result'), chip(TONES[status] ?? status.toLowerCase(), status));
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
