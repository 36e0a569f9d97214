import {CARD} from 'belay/layout.js';

const [LONG_SIDE, SHORT_SIDE] = [280, 72];

// The minimap covers a part of the tree, so it is hidden if the tree almost fits in the view.
const SPILL = 1.5;

/** An overview of a tree that does not fit in the view. Pressing it moves the view there. */
export class Minimap {
  constructor(canvas, onPoint) {
    this.canvas = canvas;
    this.bounds = undefined;
    const point = event => {
      if (event.buttons !== 1) return;
      canvas.setPointerCapture(event.pointerId);
      const {left, top, width, height} = this.bounds;
      onPoint({
        x: left + event.offsetX / canvas.clientWidth * width,
        y: top + event.offsetY / canvas.clientHeight * height,
      });
    };
    canvas.addEventListener('pointerdown', point);
    canvas.addEventListener('pointermove', point);
  }

  draw({places, bounds}, states, view) {
    const {canvas} = this;
    this.bounds = bounds;
    canvas.hidden = bounds.width <= SPILL * view.width && bounds.height <= SPILL * view.height;
    if (canvas.hidden) return;
    // A large tree is far broader than it is deep, so its depth is stretched.
    const scale = LONG_SIDE / Math.max(bounds.width, bounds.height);
    const [width, height] =
        [bounds.width, bounds.height].map(side => Math.max(SHORT_SIDE, side * scale));
    Object.assign(canvas, {width: 2 * width, height: 2 * height});
    canvas.style.width = `${width}px`;
    canvas.style.height = `${height}px`;
    const pen = canvas.getContext('2d');
    const [kx, ky] = [canvas.width / bounds.width, canvas.height / bounds.height];
    const box = (left, top, across, down) =>
        [(left - bounds.left) * kx, (top - bounds.top) * ky, Math.max(2, across * kx),
         Math.max(2, down * ky)];
    const style = getComputedStyle(canvas);
    for (const [node, {x, y}] of places) {
      pen.fillStyle = style.getPropertyValue(`--${states.get(node).status.toLowerCase()}`);
      pen.fillRect(...box(x - CARD.width / 2, y - CARD.height / 2, CARD.width, CARD.height));
    }
    pen.strokeStyle = style.color;
    pen.lineWidth = 2;
    const [left, top, across, down] = box(view.left, view.top, view.width, view.height);
    const [x, y] = [Math.max(1, left), Math.max(1, top)];
    const right = Math.min(canvas.width - 1, left + across);
    pen.strokeRect(x, y, right - x, Math.min(canvas.height - 1, top + down) - y);
  }
}
