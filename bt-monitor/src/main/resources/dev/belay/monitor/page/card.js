import {svg} from 'belay/dom.js';
import {CARD} from 'belay/layout.js';
import {clip, widthOf, wrap} from 'belay/ruler.js';

const [LEFT, TOP] = [-CARD.width / 2, -CARD.height / 2];
const TEXT_ROOM = CARD.width - 42;

// Each status has a shape as well as a colour.
const ICONS = {
  IDLE: '',
  RUNNING: 'M-2-3.5v7l5.5-3.5z',
  PAUSED: 'M-2-3v6m4-6v6',
  SUCCESS: 'M-4 0l3 3l5-6',
  FAILURE: 'M-3-3l6 6m0-6l-6 6',
  SKIPPED: 'M-4 0h8',
  HALTED: 'M-2.5-2.5h5v5h-5z',
};

function subtitle(node) {
  if (node.subtree !== undefined) return `SubTree ${node.subtree}`;
  if (node.name !== node.type) return node.type;
  const ports = Object.entries(node.ports ?? {}).map(([name, text]) => `${name}: ${text}`);
  return ports.join(', ') || node.kind;
}

/** The name and what stands below it. A long name gets smaller letters, and two lines. */
function labels(node) {
  const x = LEFT + 34;
  const isLong = widthOf(node.name, 13, 600) > TEXT_ROOM;
  const lines = isLong ? wrap(node.name, TEXT_ROOM, 11, 600) : [node.name];
  const [first, below] = lines.length > 1 ? [-8, 16] : [-2, 13];
  const rows = lines.map((line, index) => svg('tspan', {x, y: first + 12 * index}, line));
  return [
    svg('text', {class: isLong ? 'name long' : 'name'}, rows),
    svg('text', {class: 'type', x, y: below}, clip(subtitle(node), TEXT_ROOM, 11)),
  ];
}

/** One node in the drawing of the tree. */
export class Card {
  constructor(node) {
    this.node = node;
    this.look = this.tone = this.note = '';
    this.icon = svg('path', {class: 'icon'});
    this.foldLabel = svg('text', {y: 3.5});
    this.foldPill = svg('rect', {y: -8, height: 16, rx: 8});
    this.fold = node.children.length > 0 &&
        svg('g', {class: 'fold', 'data-fold': node.uid}, this.foldPill, this.foldLabel);
    this.badge = svg('g', {class: 'badge'});
    const rx = node.kind === 'Condition' ? CARD.height / 2 : 7;
    this.element = svg(
        'g', {'data-uid': node.uid, tabindex: 0}, svg('title', {}, `${node.name}\n${node.path}`),
        svg('rect', {class: 'box', x: LEFT, y: TOP, ...CARD, rx}),
        svg('g', {transform: `translate(${LEFT + 18})`}, svg('circle', {r: 9}), this.icon),
        labels(node), this.fold, this.badge);
  }

  place({x, y}, open, sideways) {
    this.element.setAttribute('transform', `translate(${x} ${y})`);
    if (!this.fold) return;
    const label = open ? '−' : `+${this.node.size - 1}`;
    const width = 9 + 7 * label.length;
    this.foldLabel.textContent = label;
    this.foldPill.setAttribute('x', -width / 2);
    this.foldPill.setAttribute('width', width);
    this.fold.classList.toggle('folded', !open);
    const offset = sideways ? `${width / 2 - LEFT - 7} 0` : `0 ${3 - TOP}`;
    this.fold.setAttribute('transform', `translate(${offset})`);
  }

  /** The note is the node's part in a halt, a pause or a cleanup. */
  paint({status, stale}, selected, {tone = '', text: note = ''} = {}) {
    const classes = ['node', this.node.kind, status, stale && 'stale', selected && 'selected'];
    const look = classes.filter(Boolean).join(' ').toLowerCase();
    if (look === this.look && tone === this.tone && note === this.note) return;
    Object.assign(this, {look, tone, note});
    this.element.setAttribute('class', look);
    this.element.setAttribute('aria-label', `${this.node.name}: ${status}`);
    this.icon.setAttribute('d', ICONS[status] ?? '');
    this.badge.setAttribute('class', `badge ${tone}`);
    this.badge.replaceChildren();
    if (note) {
      const text = clip(note, CARD.width - 20, 10, 600);
      const width = Math.max(16, widthOf(text, 10, 600) + 12);
      const right = -LEFT - 4;
      this.badge.append(
          svg('rect', {x: right - width, y: TOP - 11, width, height: 15, rx: 8}),
          svg('text', {x: right - width / 2, y: TOP}, text));
    }
  }
}
