import {byId, chip, hint, html, onPress, show, svg} from 'belay/dom.js';
import {count, duration, seconds} from 'belay/format.js';
import {goalBar} from 'belay/goal-bar.js';
import {causeOf, nodeLink, triggerOf} from 'belay/values.js';

const [FIRST_ENTRIES, MORE_ENTRIES, MOST_STEPS] = [20, 100, 70];
const BAR_WIDTH = 300;

/** A button that shows a halt, a pause or a cleanup in the timeline. */
function when(kind, {id, start}) {
  return html(
      'button', {class: 'link when', [`data-${kind}`]: id, title: 'Show it in the timeline'},
      seconds(start));
}

/** The state of a pause or a cleanup, and how long it has taken. */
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
    this.room = FIRST_ENTRIES;
    const zoom = ({start}, length) => {
      cursor.zoom([start - length / 4, start + length * 1.25]);
      cursor.seek(start + length);
    };
    const zoomToSpan = span => zoom(span, Math.max(1e3, span.lengthAt(cursor.frame.end)));
    onPress(byId('halts'), 'halt', id => {
      const halt = cursor.frame.run.halts.get(Number(id));
      zoom(halt, this.timeToStop(halt, cursor.frame.trace, cursor.frame.end));
      cursor.openStop(halt.id);
    });
    onPress(byId('halts'), 'pause', id => {
      zoomToSpan(cursor.frame.run.pauses.get(Number(id)));
      cursor.openStop(Number(id));
    });
    onPress(byId('halts'), 'open', id => cursor.openStop(Number(id)));
    onPress(byId('halts'), 'more', () => {
      this.room += MORE_ENTRIES;
      cursor.onChange();
    });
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

  /** The newest come first. The run's first failure is always there, since it may explain all. */
  render(frame) {
    const {run, halts, pauses, cleanups, time} = frame;
    if (frame.isNewRun) this.room = FIRST_ENTRIES;
    const failures = run.failures.filter(failure => failure.t <= time);
    const entriesOf = (all, draw) =>
        all.slice(-this.room).map(each => ({each, at: each.start ?? each.t, draw}));
    const entries = [
      ...entriesOf(failures, each => this.failure(each)),
      ...entriesOf(pauses, each => this.pause(each, frame)),
      ...entriesOf(halts, each => this.halt(each, frame)),
      ...entriesOf(cleanups, each => this.cleanup(each, frame)),
    ];
    const newest = entries.sort((a, b) => a.at - b.at).slice(-this.room).reverse();
    const first =
        failures.slice(0, 1).filter(failure => !newest.some(({each}) => each === failure));
    const total = failures.length + pauses.length + halts.length + cleanups.length;
    const hidden = total - newest.length - first.length;
    const more =
        `Show ${hidden > MORE_ENTRIES ? `${MORE_ENTRIES} of ` : ''}${count(hidden, 'earlier one')}`;
    byId('halt-count').textContent = total || '';
    show(
        byId('halts'), newest.map(({each, draw}) => draw(each)),
        hidden > 0 &&
            html('article', {}, html('button', {class: 'link more', 'data-more': ''}, more)),
        first.map(each => this.failure(each)), total === 0 && hint('None so far.'));
  }

  /** A node that lacks its data may answer SUCCESS, to be on the safe side. */
  failure({node, status, reason, message, t}) {
    return html(
        'article', {class: 'error'},
        html(
            'header', {}, node && nodeLink(node), chip('failure', reason ?? status),
            html('span', {class: 'when times'}, seconds(t))),
        html('p', {}, message, status === 'SUCCESS' && '. So it answers SUCCESS.'));
  }

  halt(halt, frame) {
    return html(
        'article', {class: 'halt'}, html('header', {}, causeOf(halt), when('halt', halt)),
        triggerOf(halt), this.steps(halt, halt === frame.halt, frame));
  }

  pause(pause, frame) {
    return html(
        'article', {class: 'pause'}, html('header', {}, causeOf(pause), when('pause', pause)),
        standing(pause, frame.time), triggerOf(pause),
        this.steps(pause, pause === frame.pause, frame));
  }

  cleanup(cleanup, {time}) {
    const cause = causeOf({by: cleanup.by, rule: `cleanup after ${cleanup.cause}`});
    const failure = cleanup.failureAt(time);
    return html(
        'article', {class: 'cleanup'}, html('header', {}, cause, when('cleanup', cleanup)),
        standing(cleanup, time), failure && html('p', {class: 'why'}, `It ${failure}`));
  }

  /** The nodes of a halt or a pause; unless it is opened, only those whose goals are still live. */
  steps(halt, isOpened, frame) {
    const {trace, time} = frame;
    const length = this.timeToStop(halt, trace, time);
    const x = at => Math.max(-20, 6 + (at - halt.start) / length * (BAR_WIDTH - 14));
    const isLive = step => this.goalsOf(step, trace).some(goal => goal.isLiveAt(time));
    const steps = (isOpened ? halt.steps : halt.steps.filter(isLive)).slice(0, MOST_STEPS);
    const hidden = halt.steps.length - steps.length;
    const rest = isOpened ?
        hint(`and ${count(hidden, 'node')}`) :
        html('button', {class: 'link more', 'data-open': halt.id}, `Show ${count(hidden, 'node')}`);
    return [html('ol', {}, steps.map(step => this.step(step, halt, x, frame))), hidden > 0 && rest];
  }

  step(step, halt, x, frame) {
    const {trace, time} = frame;
    const goals = this.goalsOf(step, trace).filter(goal => goal.start <= time);
    const state = goals.at(-1)?.stateIn(frame);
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
