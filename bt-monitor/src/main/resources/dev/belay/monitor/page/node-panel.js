import {byId, chip, html, show} from 'belay/dom.js';
import {brief, count, duration, exact} from 'belay/format.js';
import {causeOf, valueList} from 'belay/values.js';

function portRow(port, node, {run, time}) {
  const text = node.ports?.[port.name] ?? port.default;
  const value = run.scopes[node.scope].entries.get(node.keys?.[port.name])?.at(time);
  const given = node.ports?.[port.name] !== undefined;
  return [
    html(
        'dt', {title: [port.type, port.description].filter(Boolean).join(': ')},
        html('span', {class: 'direction'}, port.direction), port.name),
    html(
        'dd', {class: given ? '' : 'quiet', title: exact(value ?? text ?? '')}, text ?? '–',
        value !== undefined && html('b', {}, ` = ${brief(value)}`)),
  ];
}

/** The ports that the type declares, and any others that the node was given; given ones first. */
function portsOf(node) {
  const given = Object.keys(node.ports ?? {});
  const declared = name => node.declaredPorts.find(port => port.name === name);
  return [
    ...given.map(name => declared(name) ?? {name, direction: ''}),
    ...node.declaredPorts.filter(port => !given.includes(port.name)),
  ];
}

function figuresOf({tally}, end) {
  const {runs, failures, halts, pauses} = tally;
  const spent = duration(tally.timeIn('RUNNING', end));
  const figures = [count(runs, 'run'), count(failures, 'failure'), count(halts, 'halt'), spent];
  if (pauses > 0) {
    figures.push(`${count(pauses, 'pause')} for ${duration(tally.timeIn('PAUSED', end))}`);
  }
  return figures.join(' · ');
}

/** The latest cleanup of a TryFinally, or else the innermost one that the node is a part of. */
function cleanupOf(node, time) {
  let cleanup = node.cleanups.at(time);
  for (let part = node; part.parent && !cleanup; part = part.parent) {
    if (part === part.parent.children[1]) cleanup = part.parent.cleanups.at(time);
  }
  return cleanup;
}

function cleanupStory(cleanup, time) {
  const {phase, label} = cleanup.stateAt(time);
  const why = cleanup.failureAt(time);
  return [
    html('header', {class: 'story'}, html('h3', {}, 'Latest cleanup'), chip(phase, label)),
    valueList([['of', cleanup.by.name], ['cause', cleanup.cause], ...(why ? [['why', why]] : [])]),
  ];
}

/** A pause's cancel would read as a failure, so the goal's state tells of it instead. */
function endingOf(goal, time) {
  if (goal?.stopping?.paused && goal.stopping.t <= time) {
    return {result: goal.states.at(time).label};
  }
  return goal?.finished?.t <= time ? goal.finished : {};
}

/**
 * The selected node: where it was written, its ports and their values, its pause, and its latest
 * cleanup and goal.
 */
export function renderNode(frame) {
  const {selected: node, states, goals, time, end} = frame;
  byId('node-section').hidden = !node;
  if (!node) return;
  const {status} = states.get(node);
  const cleanup = cleanupOf(node, time);
  const goal = goals.findLast(each => each.node === node && each.start <= time);
  const ending = endingOf(goal, time);
  const story = [
    ['request', goal?.request], ['result', ending.result], ['message', ending.message || undefined],
    ['value', ending.value]
  ];
  show(
      byId('node'),
      html('header', {}, html('b', {}, node.name), chip(status.toLowerCase(), status)),
      html('div', {class: 'times'}, `${node.type} · ${node.source}`),
      html('div', {class: 'times'}, figuresOf(node, end)),
      html('dl', {class: 'values'}, portsOf(node).map(port => portRow(port, node, frame))),
      valueList(Object.entries(node.scripts ?? {})),
      status === 'PAUSED' && [html('h3', {}, 'Pause'), causeOf(node.pauses.at(time))],
      cleanup && cleanupStory(cleanup, time), goal && html('h3', {}, 'Latest goal'),
      valueList(story.filter(([, value]) => value !== undefined)));
}
