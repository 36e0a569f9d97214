import {byId, chip, hint, html, onPress, show, svg} from 'belay/dom.js';
import {count, seconds} from 'belay/format.js';
import {goalBar} from 'belay/goal-bar.js';
import {nodeLink} from 'belay/values.js';

const [MOST_ENTRIES, MOST_STEPS] = [20, 70];
const BAR_WIDTH = 300;

/** Why things stopped: each failure's reason, and each halt with its cause, order and goals. */
export class HaltsPanel {
  constructor(cursor) {
    this.cursor = cursor;
    onPress(byId('halts'), 'halt', id => {
      const halt = cursor.frame.run.halts.get(Number(id));
      const span = this.spanOf(halt, cursor.frame.trace, cursor.frame.end);
      cursor.zoom([halt.start - span / 4, halt.start + span * 1.25]);
      cursor.seek(halt.start + span);
    });
  }

  goalsOf(step, trace) {
    return step.goals.map(id => trace.goals.get(id)).filter(Boolean);
  }

  /** How long it took until the last of a halt's goals had ended. */
  spanOf(halt, trace, time) {
    const ends = halt.steps.flatMap(step => this.goalsOf(step, trace)).map(goal => goal.end());
    return Math.max(1e3, ...ends.map(end => Math.min(end ?? time, time) - halt.start));
  }

  render(frame) {
    const {run, halts, time} = frame;
    const failures = run.failures.filter(failure => failure.t <= time);
    const entries = [
      ...failures.slice(-MOST_ENTRIES).map(each => [each.t, () => this.failure(each, run)]),
      ...halts.slice(-MOST_ENTRIES)
          .map(each => [each.start, () => this.halt(each, each === halts.at(-1), frame)]),
    ];
    const newest = entries.sort(([a], [b]) => a - b).slice(-MOST_ENTRIES).reverse();
    const older = halts.length + failures.length - newest.length;
    byId('halt-count').textContent = halts.length + failures.length || '';
    show(
        byId('halts'), newest.map(([, draw]) => draw()),
        older > 0 && hint(`${count(older, 'earlier one')}: move the slider back.`),
        newest.length === 0 && hint('None so far.'));
  }

  failure({node, reason, message, t}, run) {
    return html(
        'article', {class: 'error'},
        html(
            'header', {}, node && nodeLink(node), chip('failure', reason),
            html('span', {class: 'when times'}, seconds(t - run.start))),
        html('p', {}, message));
  }

  halt(halt, isLatest, frame) {
    const {run, trace, time} = frame;
    const span = this.spanOf(halt, trace, time);
    const x = when => Math.max(-20, 6 + (when - halt.start) / span * (BAR_WIDTH - 14));
    const isOpen = step => this.goalsOf(step, trace).some(goal => goal.isLiveAt(time));
    const steps = isLatest ? halt.steps : halt.steps.filter(isOpen);
    const when = html(
        'button', {class: 'link when', 'data-halt': halt.id, title: 'Show it in the timeline'},
        seconds(halt.start - run.start));
    const hidden = halt.steps.length - Math.min(steps.length, MOST_STEPS);
    return html(
        'article', {class: 'halt'},
        html(
            'header', {},
            html('span', {class: 'cause'}, halt.by && [nodeLink(halt.by), ': '], halt.rule), when),
        html('ol', {}, steps.slice(0, MOST_STEPS).map(step => this.step(step, halt, x, frame))),
        hidden > 0 && hint(`${steps.length > 0 ? 'and ' : ''}${count(hidden, 'node')}`));
  }

  step(step, halt, x, {trace, time}) {
    const goals = this.goalsOf(step, trace).filter(goal => goal.start <= time);
    const state = goals.at(-1)?.states.at(time);
    const bar = goal =>
        [svg('svg', {class: 'stop', viewBox: `0 -11 ${BAR_WIDTH} 21`}, goalBar(goal, x, time)),
         html('div', {class: 'times'}, goal.stopTimes(halt.start, time)),
    ];
    return html(
        'li', {},
        html(
            'header', {}, html('span', {class: 'order'}, step.order + 1), nodeLink(step.node),
            state && chip(state.phase, state.label)),
        goals.map(bar));
  }
}
