// What the timeline's lanes hold. Each lane is a list: one pause, one cleanup, or one node's goals.

import {count, duration} from 'belay/format.js';
import {goalBars, spanBar} from 'belay/goal-bar.js';
import {Call, Goal} from 'belay/goal.js';

/** Sorts goals, calls, pauses and cleanups into lanes, in the order in which those begin. */
export function intoLanes(subjects) {
  const lanes = new Map();
  for (const each of [...subjects].sort((a, b) => a.start - b.start)) {
    // A stop goal runs while the goal that it follows is stopping.
    const key =
        each.node ? [each.runNumber, each.node.uid, each.action, each.isStopGoal].join() : each;
    if (!lanes.has(key)) lanes.set(key, []);
    lanes.get(key).push(each);
  }
  return [...lanes.values()];
}

/** The goal that a lane's text is about: one in doubt, or else the one at the cursor. */
function mainGoal(goals, time) {
  const current = goals.findLast(goal => goal.start <= time && !goal.wasTurnedDown()) ?? goals[0];
  return goals.find(goal => goal.isInDoubt()) ?? current.lastUpdate();
}

function timesOf(goal, {end, halts, pauses}) {
  if (!goal.stopping) {
    const length = duration((goal.end() ?? end) - goal.first.start);
    return goal.updated ? [length, count(goal.updateNumber, 'update')] : [length];
  }
  const stops = goal.stopping.paused ? pauses : halts;
  const stop = stops.findLast(each => each.steps.some(step => step.goals.includes(goal.id)));
  // Beside a pause's longer label there is room for one time.
  return goal.stopTimes(stop?.start ?? goal.stopping.t, end).slice(goal.stopping.paused ? -1 : 0);
}

function goalLane(goals, x, frame) {
  const goal = mainGoal(goals, frame.time);
  const firsts = goals.filter(each => !each.updated);
  const times = timesOf(goal, frame);
  if (firsts.length > 1 && !goal.stopping) {
    const noun = goal instanceof Call ? 'call' : 'goal';
    times.push(`${noun} ${Math.max(1, firsts.indexOf(goal.first) + 1)} of ${firsts.length}`);
  }
  const why = [goal.stopping?.cause, goal.finished?.message];
  return {
    ...goal.stateIn({...frame, time: Infinity}),
    node: goal.node,
    name: goal.name,
    place: goal.place,
    tip: [goal.name, goal.action, goal.id, ...why].filter(Boolean),
    bar: goalBars(goals, x, frame.end),
    times: times.join(' · '),
  };
}

/** For a pause or a cleanup. */
function spanLane([span], x, {run, end}) {
  const name = span.by?.name ?? run.id;
  const place = span.cause ? `cleanup: ${span.cause}` : 'pause';
  return {
    ...span.stateAt(end),
    node: span.by,
    name,
    place,
    tip: [name, place, span.rule, span.failure].filter(Boolean),
    bar: spanBar(span, x, end),
    times: duration(span.lengthAt(end)),
  };
}

/** A lane's text and its bar. `x` turns a time into a position. */
export function describeLane(lane, x, frame) {
  return (lane[0] instanceof Goal ? goalLane : spanLane)(lane, x, frame);
}
