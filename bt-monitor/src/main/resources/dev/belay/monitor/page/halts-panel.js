import {byId, chip, hint, html, onPress, show, svg} from 'belay/dom.js';
import {count, duration, seconds} from 'belay/format.js';
import {goalBar} from 'belay/goal-bar.js';
import {causeOf, nodeLink} from 'belay/values.js';

const [MOST_ENTRIES, MOST_STEPS] = [20, 70];
const BAR_WIDTH = 300;

/** A button that shows a halt, a pause or a cleanup in the timeline. */
function when(kind, {id, start}, run) {
  return html(
      'button', {class: 'link when', [`data-${kind}`]: id, title: 'Show it in the timeline'},
      seconds(start - run.start));
}

/** How a pause or a cleanup stands, and how long it has taken. */
function standing(span, time) {
  const {phase, label} = span.stateAt(time);
  const length = `${span.isLiveAt(time) ? 'for' : 'after'} ${duration(span.lengthAt(time))}`;
  return html(
      'div', {class: 'standing'}, chip(phase, label), html('span', {class: 'times'}, length));
}

/**
 * Why things stopped: each failure's reason, each halt and pause with its cause, order and goals,
 * and each cleanup.
 */
export class HaltsPanel {
  constructor(cursor) {
    this.cursor = cursor;
    const zoom = ({start}, length) => {
      cursor.zoom([start - length / 4, start + length * 1.25]);
      cursor.seek(start + length);
    };
    const zoomToSpan = span => zoom(span, Math.max(1e3, span.lengthAt(cursor.frame.end)));
    onPress(byId('halts'), 'halt', id => {
      const halt = cursor.frame.run.halts.get(Number(id));
      zoom(halt, this.timeToStop(halt, cursor.frame.trace, cursor.frame.end));
    });
    onPress(byId('halts'), 'pause', id => zoomToSpan(cursor.frame.run.pauses.get(Number(id))));
    onPress(byId('halts'), 'cleanup', id => zoomToSpan(cursor.frame.run.cleanups.get(Number(id))));
  }

  goalsOf(step, trace) {
    return step.goals.map(id => trace.goals.get(id)).filter(Boolean);
  }

  /** How long it took until the last of a halt's goals had ended. */
  timeToStop(halt, trace, time) {
    const ends = halt.steps.flatMap(step => this.goalsOf(step, trace)).map(goal => goal.end());
    return Math.max(1e3, ...ends.map(end => Math.min(end ?? time, time) - halt.start));
  }

  render(frame) {
    const {run, halts, pauses, cleanups, time} = frame;
    const failures = run.failures.filter(failure => failure.t <= time);
    const entriesOf = (all, draw) =>
        all.slice(-MOST_ENTRIES)
            .map(each => [each.start ?? each.t, () => draw(each, each === all.at(-1))]);
    const entries = [
      ...entriesOf(failures, each => this.failure(each, run)),
      ...entriesOf(pauses, (each, isLatest) => this.pause(each, isLatest, frame)),
      ...entriesOf(halts, (each, isLatest) => this.halt(each, isLatest, frame)),
      ...entriesOf(cleanups, each => this.cleanup(each, frame)),
    ];
    const newest = entries.sort(([a], [b]) => a - b).slice(-MOST_ENTRIES).reverse();
    const total = failures.length + pauses.length + halts.length + cleanups.length;
    const older = total - newest.length;
    byId('halt-count').textContent = total || '';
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
    return html(
        'article', {class: 'halt'},
        html('header', {}, causeOf(halt), when('halt', halt, frame.run)),
        this.steps(halt, isLatest, frame));
  }

  pause(pause, isLatest, frame) {
    return html(
        'article', {class: 'pause'},
        html('header', {}, causeOf(pause), when('pause', pause, frame.run)),
        standing(pause, frame.time), this.steps(pause, isLatest, frame));
  }

  cleanup(cleanup, {run, time}) {
    const cause = causeOf({by: cleanup.by, rule: `cleanup after ${cleanup.cause}`});
    const failure = cleanup.failureAt(time);
    return html(
        'article', {class: 'cleanup'}, html('header', {}, cause, when('cleanup', cleanup, run)),
        standing(cleanup, time), failure && html('p', {class: 'why'}, `It ${failure}`));
  }

  /** The nodes of a halt or a pause; of an older one, only those whose goals are still live. */
  steps(halt, isLatest, frame) {
    const {trace, time} = frame;
    const length = this.timeToStop(halt, trace, time);
    const x = at => Math.max(-20, 6 + (at - halt.start) / length * (BAR_WIDTH - 14));
    const isOpen = step => this.goalsOf(step, trace).some(goal => goal.isLiveAt(time));
    const steps = isLatest ? halt.steps : halt.steps.filter(isOpen);
    const hidden = halt.steps.length - Math.min(steps.length, MOST_STEPS);
    return [
      html('ol', {}, steps.slice(0, MOST_STEPS).map(step => this.step(step, halt, x, frame))),
      hidden > 0 && hint(`${steps.length > 0 ? 'and ' : ''}${count(hidden, 'node')}`),
    ];
  }

  step(step, halt, x, {trace, time}) {
    const goals = this.goalsOf(step, trace).filter(goal => goal.start <= time);
    const state = goals.at(-1)?.states.at(time);
    const bar = goal =>
        [svg('svg', {class: 'stop', viewBox: `0 -11 ${BAR_WIDTH} 21`}, goalBar(goal, x, time)),
         html('div', {class: 'times'}, goal.stopTimes(halt.start, time).join(' · ')),
    ];
    return html(
        'li', {},
        html(
            'header', {}, html('span', {class: 'order'}, step.order + 1), nodeLink(step.node),
            state && chip(state.phase, state.label)),
        goals.map(bar));
  }
}
