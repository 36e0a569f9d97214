import {Camera} from 'belay/camera.js';
import {Card} from 'belay/card.js';
import {byId, svg} from 'belay/dom.js';
import {Folding, interestingNodes} from 'belay/folding.js';
import {boundsOf, edgePath, layOut} from 'belay/layout.js';
import {Minimap} from 'belay/minimap.js';
import {notesOf} from 'belay/notes.js';
import {search} from 'belay/search.js';

const [READABLE, LARGEST] = [0.72, 1.15];
const ARROWS = {
  ArrowLeft: [80, 0],
  ArrowRight: [-80, 0],
  ArrowUp: [0, 80],
  ArrowDown: [0, -80],
};

/** The drawing of the tree. It follows what is happening until the user moves it. */
export class TreeView {
  constructor(cursor) {
    this.cursor = cursor;
    this.folding = new Folding();
    this.following = true;
    this.sideways = undefined;
    // What is drawn.
    this.run = this.layout = this.painted = undefined;
    this.open = new Set();
    this.cards = new Map();
    this.edges = new Map();
    // The nodes where something is happening. Not updated once the user has moved the view.
    this.interesting = undefined;
    // For the next frame: a node that was folded or unfolded, and one to bring into view.
    this.anchor = this.wanted = undefined;
    this.sought = undefined;
    this.surface = byId('tree');
    this.camera = new Camera(this.surface, byId('scene'), () => this.takeOver());
    this.minimap = new Minimap(byId('minimap'), point => {
      this.camera.centre(point);
      this.takeOver();
    });
    this.surface.addEventListener(
        'click', event => this.camera.dragged || this.activate(event.target));
    this.surface.addEventListener('keydown', event => this.key(event));
    byId('find').addEventListener('keydown', event => {
      if (event.key === 'Enter') this.find(event.target.value.trim());
    });
    this.button('zoom-in', () => this.camera.zoomAt(1.3));
    this.button('zoom-out', () => this.camera.zoomAt(1 / 1.3));
    this.button('fit', () => this.fit());
    this.button('unfold', () => this.folding.openAll());
    this.button('turn', () => {
      this.sideways = !this.sideways;
      this.following = true;
    });
    this.button('follow', () => {
      this.following = !this.following;
      if (this.following) this.folding.reset();
    });
  }

  button(id, action) {
    byId(id).addEventListener('click', () => {
      if (this.layout) action();
      this.cursor.onChange();
    });
  }

  takeOver() {
    this.following = false;
    this.cursor.onChange();
  }

  key(event) {
    if (ARROWS[event.key]) this.camera.panBy(...ARROWS[event.key]);
    if (event.key === 'Enter') this.activate(event.target);
    if (event.key === ' ') this.activate(event.target.querySelector('.fold') ?? event.target);
  }

  activate(target) {
    const node = this.run?.node(Number(target.closest('[data-uid]')?.dataset.uid));
    if (node && target.closest('[data-fold]')) {
      this.folding.choose(node, !this.open.has(node));
      this.anchor = node;
      this.takeOver();
    } else {
      this.cursor.select(node?.uid);
    }
  }

  /** Goes to the best match of a new text, and to the next one each time that it is repeated. */
  find(text) {
    if (!this.run || text === '') return;
    const matches = search(this.run.nodes, text);
    const current = matches.findIndex(node => node.uid === this.cursor.selectedUid);
    const next = matches[text === this.sought ? (current + 1) % matches.length : 0];
    this.sought = text;
    byId('find').setAttribute('aria-invalid', !next);
    if (next) this.reveal(next);
  }

  /** Selects a node and brings it into view. */
  reveal(node) {
    this.folding.reveal(node);
    this.wanted = node;
    this.cursor.select(node.uid);
  }

  fit() {
    const {bounds} = this.layout;
    this.camera.frame(bounds, {x: 0, y: 0}, Math.min(LARGEST, this.camera.scaleToFit(bounds)));
    this.following = false;
  }

  render(frame) {
    if (this.surface.clientWidth === 0 && !frame.isNewRun) return;
    // A live page that reconnects gets new objects for the same run.
    if (frame.run !== this.run) this.adopt(frame.run);
    if (frame.isNewRun) {
      this.folding.reset();
      this.following = true;
      this.sideways = undefined;
    }
    if (this.surface.clientWidth === 0) return;
    if (this.following || !this.interesting) this.interesting = interestingNodes(frame);
    this.arrange(this.folding.openNodes(frame.run, this.interesting));
    this.aim();
    this.paint(frame);
    this.minimap.draw(this.layout, frame.states, this.camera.visible());
    byId('follow').setAttribute('aria-pressed', this.following);
  }

  adopt(run) {
    this.run = run;
    this.cards = new Map();
    this.layout = this.anchor = this.wanted = undefined;
    this.interesting = this.interesting?.map(node => run.node(node.uid)).filter(Boolean);
  }

  arrange(open) {
    if (this.sideways === undefined) {
      const all = new Set(this.run.nodes);
      const scale = sideways => this.camera.scaleToFit(layOut(this.run.root, all, sideways).bounds);
      this.sideways = scale(false) < READABLE && scale(true) >= scale(false);
    }
    const old = this.layout;
    const same = old?.sideways === this.sideways && open.size === this.open.size &&
        [...open].every(node => this.open.has(node));
    if (same) return;
    this.open = open;
    this.layout = layOut(this.run.root, open, this.sideways);
    const {places} = this.layout;
    this.edges = new Map();
    const focused = document.activeElement;
    const cards = document.createDocumentFragment();
    for (const [node, place] of places) {
      if (!this.cards.has(node)) this.cards.set(node, new Card(node));
      this.cards.get(node).place(place, open.has(node), this.sideways);
      cards.append(this.cards.get(node).element);
      if (node.parent)
        this.edges.set(node, edgePath(places.get(node.parent), place, this.sideways));
    }
    byId('cards').replaceChildren(cards);
    focused?.focus({preventScroll: true});
    this.painted = undefined;
    // The node that was folded stays under the pointer.
    const [before, after] = [old?.places.get(this.anchor), places.get(this.anchor)];
    if (before && after) {
      const {scale} = this.camera;
      this.camera.panBy((before.x - after.x) * scale, (before.y - after.y) * scale);
      this.cards.get(this.anchor).element.focus({preventScroll: true});
    }
    this.anchor = undefined;
  }

  aim() {
    const {places, bounds} = this.layout;
    const fitting = this.camera.scaleToFit(bounds);
    if (this.wanted && !(this.following && fitting >= READABLE)) {
      this.camera.centre(places.get(this.wanted), Math.max(this.camera.scale, READABLE));
      this.following = false;
    }
    this.wanted = undefined;
    if (!this.following) return;
    this.camera.frame(bounds, this.focus(), Math.max(READABLE, Math.min(LARGEST, fitting)));
  }

  /** The middle of the interesting nodes, or the deepest of them if they are far apart. */
  focus() {
    const {places} = this.layout;
    const shown = this.interesting.filter(node => places.has(node) && !this.open.has(node));
    const tips = shown.length > 0 ? shown : [this.run.root];
    const box = boundsOf(tips.map(node => places.get(node)));
    if (this.camera.scaleToFit(box) >= READABLE) {
      return {x: box.left + box.width / 2, y: box.top + box.height / 2};
    }
    return places.get(tips.reduce((a, b) => b.depth > a.depth ? b : a));
  }

  paint(frame) {
    const {states, selected} = frame;
    const notes = notesOf(frame);
    // One path for each look, so that active edges are drawn over idle ones where they overlap.
    const paths = {idle: '', halted: '', paused: '', running: ''};
    for (const node of this.layout.places.keys()) {
      const state = states.get(node);
      this.cards.get(node).paint(state, node === selected, notes.get(node));
      const look = state.status.toLowerCase();
      paths[look in paths && !state.stale ? look : 'idle'] += this.edges.get(node) ?? '';
    }
    const key = Object.values(paths).join('|');
    if (key === this.painted) return;
    this.painted = key;
    byId('edges').replaceChildren(
        ...Object.entries(paths).map(([look, d]) => svg('path', {class: `edge ${look}`, d})));
  }
}
