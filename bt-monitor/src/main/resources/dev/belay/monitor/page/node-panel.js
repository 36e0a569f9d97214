import {byId, chip, html, show} from 'belay/dom.js';
import {brief, count, duration, exact} from 'belay/format.js';
import {valueList} from 'belay/values.js';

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

/** The selected node: where it was written, its ports and their values, and its latest goal. */
export function renderNode(frame) {
  const {selected: node, states, goals, time, end} = frame;
  byId('node-section').hidden = !node;
  if (!node) return;
  const {status} = states.get(node);
  const {runs, failures, halts} = node.tally;
  const figures = [count(runs, 'run'), count(failures, 'failure'), count(halts, 'halt')];
  const goal = goals.findLast(each => each.node === node && each.start <= time);
  const ending = goal?.finished?.t <= time ? goal.finished : {};
  const story = [
    ['request', goal?.request], ['result', ending.result], ['message', ending.message || undefined],
    ['value', ending.value]
  ];
  show(
      byId('node'),
      html('header', {}, html('b', {}, node.name), chip(status.toLowerCase(), status)),
      html('div', {class: 'times'}, `${node.type} · ${node.source}`),
      html('div', {class: 'times'}, [...figures, duration(node.tally.timeSpent(end))].join(' · ')),
      html('dl', {class: 'values'}, portsOf(node).map(port => portRow(port, node, frame))),
      valueList(Object.entries(node.scripts ?? {})), goal && html('h3', {}, 'Latest goal'),
      valueList(story.filter(([, value]) => value !== undefined)));
}
