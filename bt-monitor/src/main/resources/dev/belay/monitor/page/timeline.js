import {byId, show, svg} from 'belay/dom.js';
import {count, seconds} from 'belay/format.js';
import {describeLane, intoLanes} from 'belay/lanes.js';
import {clip, widthOf} from 'belay/ruler.js';

const [LABELS, OUTCOMES, MARGIN] = [250, 330, 16];

// Below this width, a lane's text is above and below its bar, and not beside it.
const NARROW = 900;
const [LANE, STACKED_LANE] = [24, 54];
const MOST_LANES = 200;
const MOST_HALT_LINES = 300;
const SHORTEST_WINDOW = 500;

/** A round step that cuts `span` into about `parts`. */
function roundStep(span, parts) {
  const magnitude = 10 ** Math.floor(Math.log10(span / parts));
  return magnitude * [1, 2, 5, 10].find(factor => factor * magnitude >= span / parts);
}

/**
 * A lane for each node's goals or calls, and for each pause and cleanup. Press to go to a time; the
 * wheel over the axis, or with Ctrl, zooms.
 */
export class Timeline {
  constructor(cursor) {
    this.cursor = cursor;
    // The times that are shown, and the pixels between which they lie.
    this.from = this.to = this.left = this.right = NaN;
    this.stacked = false;
    this.scrolledFor = undefined;
    const area = byId('timeline');
    const seek = event => {
      const time = this.timeAt(event);
      if (time >= this.from && time <= this.to) cursor.seek(time);
    };
    // A finger that moves is scrolling the page, so only its tap counts.
    const drag = event => event.pointerType === 'mouse' && event.buttons === 1 && seek(event);
    area.addEventListener('pointerdown', drag);
    area.addEventListener('pointermove', drag);
    area.addEventListener('click', seek);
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
    this.stacked = width < NARROW;
    this.left = this.stacked ? MARGIN + 8 : Math.min(LABELS, width * 0.22);
    this.right = width - (this.stacked ? MARGIN + 8 : Math.min(OUTCOMES, width * 0.3));
    const pitch = this.stacked ? STACKED_LANE : LANE;
    const x = when => {
      const place =
          this.left + (when - this.from) / (this.to - this.from) * (this.right - this.left);
      return Math.round(10 * Math.max(-1e4, Math.min(1e4, place))) / 10;
    };
    const isInView = each => each.start <= this.to && (each.end() ?? end) >= this.from;
    const others = [...run.pauses.values(), ...run.cleanups.values(), ...run.calls.values()];
    const within = intoLanes([...others, ...goals].filter(isInView));
    // If there are very many lanes, those around the cursor are drawn.
    const begun = within.filter(([each]) => each.start <= time);
    const first = Math.max(0, Math.min(begun.length - MOST_LANES / 2, within.length - MOST_LANES));
    const isLive = lane => lane.some(each => each.isLiveAt(time));
    const lanes =
        within.filter((lane, index) => index < first ? isLive(lane) : index < first + MOST_LANES);
    const height = Math.max(lanes.length * pitch + 8, scroller.clientHeight);

    const ticks = this.ticks(x);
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
        byId('lanes'),
        lanes.map((each, index) => this.lane(describeLane(each, x, frame), index, pitch, frame)),
        lanes.length === 0 && svg('text', {class: 'quiet', x: 16, y: 20}, 'No goals'));
    byId('plot-area').setAttribute('x', this.left - 8);
    byId('plot-area').setAttribute('width', Math.max(0, this.right - this.left + 16));
    const drawn = new Set(lanes.flat());
    const shown = goals.filter(goal => drawn.has(goal)).length;
    byId('lane-count').textContent = (shown < goals.length ? `${shown} of ` : '') +
        count(goals.length, 'goal') +
        (run.calls.size > 0 ? `, ${count(run.calls.size, 'call')}` : '');
    byId('whole-run').hidden = !this.cursor.window;

    const atBottom = scroller.scrollTop + scroller.clientHeight >= scroller.scrollHeight - 4;
    byId('plot').setAttribute('height', height);
    if (this.cursor.time === undefined) {
      if (atBottom || this.scrolledFor !== undefined) scroller.scrollTop = height;
    } else if (this.cursor.time !== this.scrolledFor && !byId('timeline').matches(':active')) {
      // The newest lane that has begun is scrolled to the bottom, but not while the user presses
      // the timeline.
      const newest = lanes.findLastIndex(([each]) => each.start <= time);
      scroller.scrollTop = (newest + 1) * pitch + 8 - scroller.clientHeight;
    }
    this.scrolledFor = this.cursor.time;
  }

  ticks(x) {
    const step = roundStep(this.to - this.from, Math.max(1, (this.right - this.left) / 80));
    const digits = Math.max(0, 6 - Math.floor(Math.log10(step)));
    const ticks = [];
    for (let n = Math.ceil(this.from / step); n * step <= this.to; n++) {
      ticks.push({at: x(n * step), label: seconds(n * step, digits)});
    }
    return ticks;
  }

  lane(lane, index, pitch, frame) {
    const {phase, label, times} = lane;
    const room = this.stacked ? this.right - 8 : this.left - MARGIN - 10;
    const name = clip(lane.name, room, 12, 600);
    const rest = room - 6 - widthOf(name, 12, 600);
    const place = rest > 30 && clip(lane.place, rest, 11);
    const [nameAt, outcomeAt] = this.stacked ? [{x: MARGIN, y: -12}, {x: MARGIN, y: 19}] :
                                               [{x: MARGIN, y: 4}, {x: this.right + MARGIN, y: 4}];
    const classes = `lane ${frame.selected && lane.node === frame.selected ? 'selected' : ''}`;
    return svg(
        'g', {class: classes, transform: `translate(0 ${(index + 0.5) * pitch + 4})`},
        svg('title', {}, lane.tip.join('\n')),
        svg('rect', {class: 'band', y: -pitch / 2, width: '100%', height: pitch}),
        svg('text', nameAt, svg('tspan', {class: 'name'}, name),
            svg('tspan', {class: 'quiet', dx: 6}, place)),
        svg('g', {'clip-path': 'url(#plot-clip)'}, lane.bar),
        svg('text', outcomeAt, svg('tspan', {class: `outcome ${phase}`}, label),
            svg('tspan', {class: 'quiet', dx: 6}, times)));
  }
}
