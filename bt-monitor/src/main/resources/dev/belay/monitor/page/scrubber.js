import {byId} from 'belay/dom.js';
import {seconds} from 'belay/format.js';

// A decorator that finishes at once is RUNNING for a moment in every tick, so a step skips that
// change.
const WITHIN_A_TICK = 2000;

/** The time slider, with its buttons to play and to step from one change to the next. */
export class Scrubber {
  constructor(cursor) {
    this.cursor = cursor;
    this.playedAt = undefined;
    const on = (id, type, action) =>
        byId(id).addEventListener(type, event => cursor.frame && action(cursor.frame, event));
    on('slider', 'input', ({run, end}, {target}) => {
      cursor.seek(run.start + (end - run.start) * target.valueAsNumber / Number(target.max));
    });
    on('play', 'click', ({run, time, end}) => {
      this.playedAt = this.playedAt === undefined ? performance.now() : undefined;
      cursor.seek(this.playedAt !== undefined && time >= end ? run.start : time);
    });
    on('back', 'click', frame => this.step(frame, -1));
    on('forward', 'click', frame => this.step(frame, 1));
    on('now', 'click', () => {
      this.playedAt = undefined;
      cursor.zoom(undefined);
      cursor.showRun(undefined);
    });
  }

  /** Goes to the nearest time at which a node shows another status. */
  step({run, time, end}, direction) {
    const candidates = run.nodes.map(({statuses: {times, values}, statuses}) => {
      const here = statuses.indexAt(time);
      const isPassing = i => values[i] === 'RUNNING' && times[i + 1] - times[i] < WITHIN_A_TICK;
      const isAlike = i => i === here || values[i] === values[here] || isPassing(i);
      let index = here;
      while (index >= 0 && index < values.length && isAlike(index)) index += direction;
      if (direction > 0) return times[Math.max(0, index)] ?? end;
      return here < 0 ? run.start : times[index + 1] - 1;
    });
    this.playedAt = undefined;
    this.cursor.seek(candidates.reduce((a, b) => (b - a) * direction < 0 ? b : a));
  }

  render({run, time, end, isNewest}) {
    const slider = byId('slider');
    slider.value = end > run.start ? slider.max * (time - run.start) / (end - run.start) : 0;
    slider.setAttribute('aria-valuetext', seconds(time));
    byId('clock').textContent = `${seconds(time)} of ${seconds(end)}`;
    if (this.playedAt !== undefined) {
      const now = performance.now();
      this.cursor.seek(time + (now - this.playedAt) * 1e3);
      this.playedAt = time < end ? now : undefined;
    }
    byId('play').setAttribute('aria-pressed', this.playedAt !== undefined);
    byId('now').setAttribute('aria-pressed', isNewest);
  }
}
