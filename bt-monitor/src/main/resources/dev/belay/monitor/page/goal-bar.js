import {svg} from 'belay/dom.js';

// A goal in doubt is cancelled again and again, for as long as it takes.
const MOST_CANCELS = 100;
const MOST_BARS = 60;

const DOT = 'M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0z';
const NOTCH = 'M-.75-6h1.5v12h-1.5z';

function bar(phase, from, to) {
  const width = Math.max(1.5, to - from);
  return svg('rect', {class: `phase ${phase}`, x: from, width, y: -4, height: 8});
}

/**
 * A goal's life until `time`, as a bar that is centred on y = 0, with marks for the decision to
 * stop it, its cancels and its end. `x` turns a time into a position.
 */
export function goalBar(goal, x, time) {
  const stretch = ({from, to, phase}) => bar(phase, x(from), x(to));
  const mark = (kind, when, shape) => when <= time &&
      svg('path', {class: `mark ${kind}`, d: shape, transform: `translate(${x(when)})`});
  const {phase: ending} = goal.states.last();
  return svg(
      'g', {}, goal.phases(time).map(stretch),
      mark('halt-mark', goal.stopping?.t, 'M-1-9h2v18h-2z'),
      goal.cancels.slice(0, MOST_CANCELS).map(when => mark('cancel-mark', when, 'M-4-10h8l-4 6z')),
      ending === 'replaced' ? mark('update-mark', goal.end(), NOTCH) :
                              mark(`end-mark ${ending}`, goal.end(), DOT));
}

/**
 * The bars of one node's goals. If there are very many, only the last goal and the latest ones that
 * went badly have marks.
 */
export function goalBars(goals, x, time) {
  const wentWell = goal => ['success', 'replaced'].includes(goal.states.last().phase);
  const notable = goals.filter(goal => !wentWell(goal) || goal === goals.at(-1));
  const drawn = new Set(goals.length > MOST_BARS ? notable.slice(-MOST_BARS) : goals);
  const stretches = [];
  for (const goal of goals.filter(each => !drawn.has(each))) {
    const [from, to, last] = [x(goal.start), x(goal.end() ?? time), stretches.at(-1)];
    const phase = wentWell(goal) ? 'running' : goal.states.last().phase;
    if (last?.phase === phase && last.to + 1 >= from) {
      last.to = Math.max(last.to, to);
    } else {
      stretches.push({from, to: Math.max(to, from + 1.5), phase});
    }
  }
  return [
    ...stretches.map(({from, to, phase}) => bar(phase, from, to)),
    ...[...drawn].map(goal => goalBar(goal, x, time)),
  ];
}

/** As `goalBar`, for a pause or a cleanup. It is hollow, since nothing was sent. */
export function spanBar(span, x, time) {
  const [from, to] = [x(span.start), x(span.start + span.lengthAt(time))];
  const tone = span.failure ? 'failure' : span.tone;
  const width = Math.max(1.5, to - from);
  return svg('rect', {class: `span ${tone}`, x: from, width, y: -6, height: 12, rx: 2});
}
