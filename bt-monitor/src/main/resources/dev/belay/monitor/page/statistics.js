import {byId, hint, html, onPress, show} from 'belay/dom.js';
import {count, duration} from 'belay/format.js';
import {nodeLink} from 'belay/values.js';

const COLUMNS = [
  {title: 'Runs', of: tally => tally.runs},
  {title: 'Successes', of: tally => tally.successes, tone: 'success'},
  {title: 'Failures', of: tally => tally.failures, tone: 'failure'},
  {title: 'Halts', of: tally => tally.halts, tone: 'halted'},
  {title: 'Time spent', of: (tally, end) => tally.timeIn('RUNNING', end), words: duration},
];

// Only for a run that has had a pause.
const PAUSE_COLUMNS = [
  {title: 'Pauses', of: tally => tally.pauses, tone: 'paused'},
  {title: 'Time paused', of: (tally, end) => tally.timeIn('PAUSED', end), words: duration},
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

function cleanupTable(node, end) {
  const cleanups = node.cleanups.values;
  const row = cause => {
    const some = cleanups.filter(cleanup => cleanup.cause === cause);
    const time = some.reduce((sum, cleanup) => sum + cleanup.lengthAt(end), 0);
    return html(
        'tr', {}, html('th', {}, cause), figure(some.length),
        figure(some.filter(cleanup => cleanup.failure).length, {tone: 'failure'}),
        figure(time, {words: duration}));
  };
  const titles = ['After', 'Runs', 'Did not finish', 'Time'].map(title => html('th', {}, title));
  const causes = [...new Set(cleanups.map(cleanup => cleanup.cause))];
  return html(
      'table', {'data-cleanups': node.uid}, html('caption', {}, nodeLink(node)),
      html('thead', {}, html('tr', {}, titles)), html('tbody', {}, causes.map(row)));
}

/**
 * The tables for the whole run: each node's figures, each TryFinally's cleanups, and where each
 * sequence ended early.
 */
export class Statistics {
  constructor(cursor) {
    this.sortBy = undefined;
    onPress(byId('node-columns'), 'sort', title => {
      this.sortBy = [...COLUMNS, ...PAUSE_COLUMNS].find(column => column.title === title);
      cursor.onChange();
    });
    const heading = ({title}) =>
        html('th', {}, html('button', {class: 'link', title: 'Sort', 'data-sort': title}, title));
    this.pauseHeadings = PAUSE_COLUMNS.map(heading);
    show(
        byId('node-columns'), heading({title: 'Node'}), html('th', {class: 'words'}, 'Type'),
        COLUMNS.map(heading), this.pauseHeadings, html('th'));
  }

  render({run, end}) {
    if (byId('statistics').hidden) return;
    const {sortBy} = this;
    const hasPauses = run.pauses.size > 0;
    const columns = hasPauses ? [...COLUMNS, ...PAUSE_COLUMNS] : COLUMNS;
    this.pauseHeadings.forEach(heading => heading.hidden = !hasPauses);
    const nodes = [...run.nodes];
    if (sortBy) nodes.sort((a, b) => sortBy.of(b.tally, end) - sortBy.of(a.tally, end));
    const row = node => {
      const name = html('th', {}, nodeLink(node));
      name.style.paddingLeft = `${10 + (sortBy ? 0 : 14 * Math.min(node.depth, 20))}px`;
      const share = status => node.tally.timeIn(status, end) / (end - run.start);
      return html(
          'tr', {'data-row': node.uid}, name, html('td', {class: 'words'}, node.type),
          columns.map(column => figure(column.of(node.tally, end), column)),
          bar(['running', share('RUNNING')], ['paused', share('PAUSED')]));
    };
    show(byId('node-rows'), nodes.map(row));

    const owners = run.nodes.filter(node => node.cleanups.last());
    byId('cleanup-section').hidden = owners.length === 0;
    show(byId('cleanups'), owners.map(node => cleanupTable(node, end)));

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
