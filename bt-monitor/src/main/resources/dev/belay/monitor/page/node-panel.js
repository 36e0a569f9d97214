import {byId, chip, html, onPress, show} from 'belay/dom.js';
import {brief, count, duration, exact} from 'belay/format.js';
import {causeOf, reasonOf, valueList} from 'belay/values.js';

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

/** A goal that a pause or an update has ended would look failed, so its state is shown instead. */
function endingOf(goal, time) {
  if ((goal?.stopping?.paused && goal.stopping.t <= time) || goal?.finished?.replaced) {
    return {result: goal.states.at(time).label};
  }
  return goal?.finished?.t <= time ? goal.finished : {};
}

function requestStory(title, all, node, time) {
  const goal = all.findLast(each => each.node === node && each.start <= time);
  const ending = endingOf(goal, time);
  const story = [
    ['request', goal?.request], ['result', ending.result], ['message', ending.message || undefined],
    ['value', ending.value]
  ];
  return goal &&
      [html('h3', {}, title), valueList(story.filter(([, value]) => value !== undefined))];
}

/** The node's scripts, and the entries that they read. */
function scriptRows(node, {run, time}) {
  const values =
      (node.script_keys ?? []).map(key => [key, run.scopes[node.scope].entries.get(key)?.at(time)]);
  return [
    ...Object.entries(node.scripts ?? {}), ...values.filter(([, each]) => each !== undefined)
  ];
}

/**
 * The selected node: where it was written, why it gave its result, its ports and their values, its
 * pause, and its latest cleanup, goal and call.
 */
export class NodePanel {
  constructor(cursor) {
    this.shownUid = undefined;
    onPress(byId('node-section'), 'close', () => cursor.select(undefined));
  }

  render(frame) {
    const {selected: node, run, states, goals, time, end} = frame;
    const section = byId('node-section');
    const isNew = node?.uid !== this.shownUid;
    this.shownUid = node?.uid;
    section.hidden = !node;
    if (!node) return;
    const {status} = states.get(node);
    const cleanup = cleanupOf(node, time);
    const failure = status === 'FAILURE' &&
        run.failures.findLast(each => each.node === node && each.t === node.statuses.timeAt(time));
    show(
        byId('node'),
        html('header', {}, html('b', {}, node.name), chip(status.toLowerCase(), status)),
        html('div', {class: 'times'}, `${node.type} · ${node.source}`),
        html('div', {class: 'times'}, figuresOf(node, end)),
        reasonOf(failure || node.reasons.at(time)),
        html('dl', {class: 'values'}, portsOf(node).map(port => portRow(port, node, frame))),
        valueList(scriptRows(node, frame)),
        status === 'PAUSED' && [html('h3', {}, 'Pause'), causeOf(node.pauses.at(time))],
        cleanup && cleanupStory(cleanup, time), requestStory('Latest goal', goals, node, time),
        requestStory('Latest call', [...run.calls.values()], node, time));
    if (isNew) {
      section.open = true;
      section.scrollTop = section.parentElement.scrollTop = 0;
    }
  }
}
