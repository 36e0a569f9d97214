
import {byId, show, svg} from 'belay/dom.js';
import {count, duration, seconds} from 'belay/format.js';
import {goalBar, spanBar} from 'belay/goal-bar.js';
import {Goal} from 'belay/goal.js';
import {clip, widthOf} from 'belay/ruler.js';

const [LABELS, OUTCOMES, LANE] = [250, 330, 24];
const MOST_LANES = 200;
const MOST_HALT_LINES = 300;
const SHORTEST_WINDOW = 500;

/** A round step that cuts `span` into about `parts`. */
function roundStep(span, parts) {
  const magnitude = 10 ** Math.floor(Math.log10(span / parts));
  return magnitude * [1, 2, 5, 10].find(factor => factor * magnitude >= span / parts);
}

function goalLane(goal, x, {end, halts, pauses}) {
  const stops = goal.stopping?.paused ? pauses : halts;
  const stop = goal.stopping &&
      stops.findLast(each => each.steps.some(step => step.goals.includes(goal.id)));
  const times = goal.stopping ? goal.stopTimes(stop?.start ?? goal.stopping.t, end) :
                                [duration((goal.end() ?? end) - goal.start)];
  const why = [goal.stopping?.cause, goal.finished?.message].filter(Boolean);
  return {
    ...goal.states.last(),
    node: goal.node,
    name: goal.name,
    place: goal.place,
    tip: [goal.name, goal.action, goal.id, ...why],
    bar: goalBar(goal, x, end),
    // Beside a pause's longer label there is room for one time.
    times: times.slice(goal.stopping?.paused ? -1 : 0).join(' · '),
  };
}

/** For a pause or a cleanup. */
function spanLane(span, x, {run, end}) {
  const name = span.by?.name ?? run.id;
  const place = span.cause ? `cleanup: ${span.cause}` : 'pause';
  return {
    ...span.stateAt(end),
    node: span.by,
    name,
    place,
    tip: [name, place, span.rule, span.failure].filter(Boolean),
    bar: spanBar(span, x, end),
    times: duration(span.lengthAt(end)),
  };
}

/**
 * A lane for each goal, pause and cleanup. Press to go to a time; the wheel over the axis, or with
 * Ctrl, zooms.
 */
export class Timeline {
  constructor(cursor) {
    this.cursor = cursor;
    // The times that are shown, and the pixels between which they lie.
    this.from = this.to = this.left = this.right = NaN;
    this.scrolledFor = undefined;
    const area = byId('timeline');
    const seek = event => {
      const time = this.timeAt(event);
      if (event.buttons === 1 && time >= this.from && time <= this.to) cursor.seek(time);
    };
    area.addEventListener('pointerdown', seek);
    area.addEventListener('pointermove', seek);
    area.addEventListener('wheel', event => this.wheel(event), {passive: false});
    byId('whole-run').addEventListener('click', () => cursor.zoom(undefined));
  }

  timeAt(event) {
    const x = event.clientX - byId('axis').getBoundingClientRect().left;
    return this.from + (x - this.left) / (this.right - this.left) * (this.to - this.from);
  }

  wheel(event) {
    if (!this.cursor.frame || !(event.ctrlKey || event.target.closest('#axis'))) return;
    event.preventDefault();
    const {run, end} = this.cursor.frame;
    const pivot = Math.max(this.from, Math.min(this.to, this.timeAt(event)));
    const factor = Math.exp(Math.sign(event.deltaY) * 0.3);
    const from = Math.max(run.start, pivot - (pivot - this.from) * factor);
    const to = Math.min(end, pivot + (this.to - pivot) * factor);
    if (to - from < SHORTEST_WINDOW) return;
    this.cursor.zoom(from <= run.start && to >= end ? undefined : [from, to]);
  }

  render(frame) {
    const {run, goals, end, time} = frame;
    const scroller = byId('lane-scroller');
    const width = scroller.offsetWidth;
    [this.from, this.to] = this.cursor.window ?? [run.start, Math.max(end, run.start + 1e3)];
    this.left = Math.min(LABELS, width * 0.22);
    this.right = width - Math.min(OUTCOMES, width * 0.3);
    const x = when => {
      const place =
          this.left + (when - this.from) / (this.to - this.from) * (this.right - this.left);
      return Math.round(10 * Math.max(-1e4, Math.min(1e4, place))) / 10;
    };
    const spans = [...run.pauses.values(), ...run.cleanups.values()];
    const within = [...spans, ...goals]
                       .filter(each => each.start <= this.to && (each.end() ?? end) >= this.from)
                       .sort((a, b) => a.start - b.start);
    // Of very many, those around the cursor get the lanes.
    const begun = within.filter(each => each.start <= time);
    const first = Math.max(0, Math.min(begun.length - MOST_LANES / 2, within.length - MOST_LANES));
    const lanes = within.filter(
        (each, index) => index < first ? each.isLiveAt(time) : index < first + MOST_LANES);
    const height = Math.max(lanes.length * LANE + 8, scroller.clientHeight);

    const ticks = this.ticks(run, x);
    const halts = [...run.halts.values()]
                      .filter(halt => halt.start >= this.from && halt.start <= this.to)
                      .slice(-MOST_HALT_LINES);
    const rule = (look, at) => svg('line', {class: look, x1: at, x2: at, y2: height});
    const needle = time >= this.from && time <= this.to && rule('needle', x(time));
    show(byId('axis'), ticks.map(({at, label}) => svg('text', {x: at, y: 13}, label)));
    show(
        byId('rules'), ticks.map(({at}) => rule('grid', at)),
        halts.map(halt => rule('halt-line', x(halt.start))), needle);
    show(
        byId('lanes'), lanes.map((each, index) => this.lane(each, index, x, frame)),
        lanes.length === 0 && svg('text', {class: 'quiet', x: 16, y: 20}, 'No goals'));
    byId('plot-area').setAttribute('x', this.left - 8);
    byId('plot-area').setAttribute('width', Math.max(0, this.right - this.left + 16));
    const shown = lanes.filter(each => each instanceof Goal).length;
    byId('lane-count').textContent =
        (shown < goals.length ? `${shown} of ` : '') + count(goals.length, 'goal');
    byId('whole-run').hidden = !this.cursor.window;

    const atBottom = scroller.scrollTop + scroller.clientHeight >= scroller.scrollHeight - 4;
    byId('plot').setAttribute('height', height);
    if (this.cursor.time === undefined) {
      if (atBottom || this.scrolledFor !== undefined) scroller.scrollTop = height;
    } else if (this.cursor.time !== this.scrolledFor && !byId('timeline').matches(':active')) {
      // The newest lane that has begun comes to the bottom, but never from under the pointer.
      const newest = lanes.findLastIndex(each => each.start <= time);
      scroller.scrollTop = (newest + 1) * LANE + 8 - scroller.clientHeight;
    }
    this.scrolledFor = this.cursor.time;
  }

  ticks(run, x) {
    const step = roundStep(this.to - this.from, Math.max(1, (this.right - this.left) / 80));
    const digits = Math.max(0, 6 - Math.floor(Math.log10(step)));
    const ticks = [];
    for (let n = Math.ceil((this.from - run.start) / step); run.start + n * step <= this.to; n++) {
      ticks.push({at: x(run.start + n * step), label: seconds(n * step, digits)});
    }
    return ticks;
  }

  lane(subject, index, x, frame) {
    const lane = (subject instanceof Goal ? goalLane : spanLane)(subject, x, frame);
    const {phase, label, times} = lane;
    const name = clip(lane.name, this.left * 0.5, 12, 600);
    const place = clip(lane.place, this.left - 32 - widthOf(name, 12, 600), 11);
    const classes = `lane ${frame.selected && lane.node === frame.selected ? 'selected' : ''}`;
    return svg(
        'g', {class: classes, transform: `translate(0 ${(index + 0.5) * LANE + 4})`},
        svg('title', {}, lane.tip.join('\n')),
        svg('rect', {class: 'band', y: -LANE / 2, width: '100%', height: LANE}),
        svg('text', {x: 16, y: 4}, svg('tspan', {class: 'name'}, name),
            svg('tspan', {class: 'quiet', dx: 6}, place)),
        svg('g', {'clip-path': 'url(#plot-clip)'}, lane.bar),
        svg('text', {x: this.right + 16, y: 4}, svg('tspan', {class: `outcome ${phase}`}, label),
            svg('tspan', {class: 'quiet', dx: 6}, times)));
  }
}
