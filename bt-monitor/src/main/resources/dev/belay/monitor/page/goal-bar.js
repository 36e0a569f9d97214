import {svg} from 'belay/dom.js';

// A goal in doubt is cancelled again and again, for as long as it takes.
const MOST_CANCELS = 100;

/**
 * A goal's life until `time`, as a bar that is centred on y = 0, with marks for the decision to
 * stop it, its cancels and its end. `x` turns a time into a position.
 */
export function goalBar(goal, x, time) {
  const stretch = ({from, to, phase}) => svg('rect', {
    class: `phase ${phase}`,
    x: x(from),
    width: Math.max(1.5, x(to) - x(from)),
    y: -4,
    height: 8,
  });
  const mark = (kind, when, shape) => when <= time &&
      svg('path', {class: `mark ${kind}`, d: shape, transform: `translate(${x(when)})`});
  return svg(
      'g', {}, goal.phases(time).map(stretch),
      mark('halt-mark', goal.stopping?.t, 'M-1-9h2v18h-2z'),
      goal.cancels.slice(0, MOST_CANCELS).map(when => mark('cancel-mark', when, 'M-4-10h8l-4 6z')),
      mark(
          `end-mark ${goal.states.last().phase}`, goal.end(),
          'M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0z'));
}

/** As `goalBar`, for a pause or a cleanup. It is hollow, since nothing was sent. */
export function spanBar(span, x, time) {
  const [from, to] = [x(span.start), x(span.start + span.lengthAt(time))];
  const tone = span.failure ? 'failure' : span.tone;
  const width = Math.max(1.5, to - from);
  return svg('rect', {class: `span ${tone}`, x: from, width, y: -6, height: 12, rx: 2});
}
