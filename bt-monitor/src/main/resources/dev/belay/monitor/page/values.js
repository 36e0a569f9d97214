import {html} from 'belay/dom.js';
import {brief, exact} from 'belay/format.js';

/** A value on one line, with all of it in the tooltip. */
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

/** A link that selects a node. */
export function nodeLink(node) {
  return html('button', {class: 'link', 'data-node': node.uid, title: node.path}, node.name);
}
