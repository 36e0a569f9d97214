import {chip, html} from 'belay/dom.js';
import {brief, exact} from 'belay/format.js';

/** A value in short, with all of it in the tooltip. */
function valueCell(value) {
  return html('dd', {title: exact(value)}, brief(value));
}

/** A list of `[name, value]` pairs. */
export function valueList(pairs) {
  const rows = pairs.map(([name, value]) => [html('dt', {title: name}, name), valueCell(value)]);
  return pairs.length > 0 && html('dl', {class: 'values'}, rows);
}

/** Who decided on a halt or a pause, and by which rule. */
export function causeOf({by, rule}) {
  return html('span', {class: 'cause'}, by && [nodeLink(by), ': '], rule);
}

/** The leaf that triggered a halt or a pause, with its ports and the values that it used. */
export function triggerOf({trigger}) {
  if (!trigger) return undefined;
  const {node, status, reason, message, reading, entries} = trigger;
  const literals = Object.entries(node.ports ?? {}).filter(([port]) => !node.keys?.[port]);
  const values = [
    ...(reading === undefined ? [] : [['read', reading]]),
    ...Object.entries(entries ?? {}),
    ...(status ? literals : Object.entries(node.scripts ?? {})),
  ];
  return html(
      'div', {class: 'trigger'},
      status &&
          html('header', {}, 'Set off by', nodeLink(node), chip(status.toLowerCase(), status)),
      reasonOf({reason, message}), valueList(values));
}

/** What a node has said of its result, if anything. */
export function reasonOf({reason, message} = {}) {
  return message !== undefined &&
      html('p', {class: 'why'}, [reason, message].filter(Boolean).join(': '));
}

/** A link that selects a node. */
export function nodeLink(node) {
  return html('button', {class: 'link', 'data-node': node.uid, title: node.path}, node.name);
}
