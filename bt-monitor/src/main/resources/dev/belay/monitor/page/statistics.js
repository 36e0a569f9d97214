import {byId, hint, html, show} from 'belay/dom.js';
import {count, duration} from 'belay/format.js';
import {nodeLink} from 'belay/values.js';

const COLUMNS = [
  {title: 'Runs', of: tally => tally.runs},
  {title: 'Successes', of: tally => tally.successes, tone: 'success'},
  {title: 'Failures', of: tally => tally.failures, tone: 'failure'},
  {title: 'Halts', of: tally => tally.halts, tone: 'halted'},
  {title: 'Time spent', of: (tally, end) => tally.timeSpent(end), words: duration},
];

function figure(value, {tone = '', words = number => number.toLocaleString('en')} = {}) {
  return html('td', {class: value === 0 ? 'zero' : tone}, words(value));
}

/** A bar of `[tone, share]` parts. */
function bar(...parts) {
  const part = ([tone, share]) => {
    const element = html('span', {class: tone});
    element.style.width = `${(100 * share || 0).toFixed(1)}%`;
    return element;
  };
  return html('td', {class: 'bar'}, html('div', {}, parts.map(part)));
}

function sequenceTable(node) {
  const {runs, successes} = node.tally;
  const row = child => {
    const {failedParent, haltedParent} = child.tally;
    return html(
        'tr', {}, html('th', {}, nodeLink(child)), figure(failedParent, {tone: 'failure'}),
        figure(haltedParent, {tone: 'halted'}),
        bar(['failure', failedParent / runs], ['halted', haltedParent / runs]));
  };
  const titles = ['Ended at', 'Failed', 'Halted', ''].map(title => html('th', {}, title));
  return html(
      'table', {'data-sequence': node.uid},
      html('caption', {}, nodeLink(node), ` ${count(runs, 'run')}, ${successes} to the end`),
      html('thead', {}, html('tr', {}, titles)), html('tbody', {}, node.children.map(row)));
}

/** The tables for the whole run: each node's figures, and where each sequence ended early. */
export class Statistics {
  constructor(cursor) {
    this.sortBy = undefined;
    const sortOn = column => () => {
      this.sortBy = column;
      cursor.onChange();
    };
    const heading = (title, column) => html(
        'th', {}, html('button', {class: 'link', title: 'Sort', click: sortOn(column)}, title));
    show(
        byId('node-columns'), heading('Node'), html('th', {class: 'words'}, 'Type'),
        COLUMNS.map(column => heading(column.title, column)), html('th'));
  }

  render({run, end}) {
    if (byId('statistics').hidden) return;
    const {sortBy} = this;
    const nodes = [...run.nodes];
    if (sortBy) nodes.sort((a, b) => sortBy.of(b.tally, end) - sortBy.of(a.tally, end));
    const row = node => {
      const name = html('th', {}, nodeLink(node));
      name.style.paddingLeft = `${10 + (sortBy ? 0 : 14 * Math.min(node.depth, 20))}px`;
      return html(
          'tr', {'data-row': node.uid}, name, html('td', {class: 'words'}, node.type),
          COLUMNS.map(column => figure(column.of(node.tally, end), column)),
          bar(['running', node.tally.timeSpent(end) / (end - run.start)]));
    };
    show(byId('node-rows'), nodes.map(row));

    const early = ({tally}) => tally.failures + tally.halts;
    const sequences =
        run.nodes.filter(node => node.kind === 'Control' && /Sequence/.test(node.type))
            .filter(node => node.tally.runs > 0)
            .sort((a, b) => early(b) - early(a));
    show(
        byId('sequences'), sequences.map(sequenceTable),
        sequences.length === 0 && hint('No sequence has run.'));
  }
}
