const MARGIN = 44;
const [SMALLEST, LARGEST] = [0.02, 2.5];
const DRAG_THRESHOLD = 4;

/** Pans and zooms `scene` within `surface`, by drag, wheel and pinch. */
export class Camera {
  constructor(surface, scene, onUserMove) {
    this.surface = surface;
    this.scene = scene;
    this.onUserMove = onUserMove;
    this.x = this.y = 0;
    this.scale = 1;
    this.pointers = new Map();
    // Whether the latest press became a drag, and so is no click.
    this.dragged = false;
    surface.addEventListener('wheel', event => this.wheel(event), {passive: false});
    surface.addEventListener('pointerdown', event => {
      this.dragged = false;
      if (event.button === 0) this.pointers.set(event.pointerId, event);
    });
    surface.addEventListener('pointermove', event => this.drag(event));
    for (const type of ['pointerup', 'pointercancel']) {
      window.addEventListener(type, event => this.pointers.delete(event.pointerId));
    }
  }

  wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    this.zoomAt(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), event);
  }

  drag(event) {
    const last = this.pointers.get(event.pointerId);
    if (!last) return;
    const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    // The pointer is captured only once it drags, so that plain clicks still reach the nodes.
    if (!this.surface.hasPointerCapture(event.pointerId)) {
      if (apart(event, last) < DRAG_THRESHOLD) return;
      this.surface.setPointerCapture(event.pointerId);
      this.dragged = true;
    }
    this.pointers.set(event.pointerId, event);
    const other = [...this.pointers.values()].find(pointer => pointer !== event);
    if (other) {
      this.zoomAt(apart(event, other) / Math.max(1, apart(last, other)), other);
    } else {
      this.panBy(event.clientX - last.clientX, event.clientY - last.clientY);
    }
  }

  panBy(dx, dy) {
    this.moveTo(this.x + dx, this.y + dy, this.scale);
    this.onUserMove();
  }

  /** Zooms around a pointer, or else around the middle. */
  zoomAt(factor, pointer) {
    const box = this.surface.getBoundingClientRect();
    const x = pointer ? pointer.clientX - box.left : box.width / 2;
    const y = pointer ? pointer.clientY - box.top : box.height / 2;
    const scale = Math.max(SMALLEST, Math.min(LARGEST, this.scale * factor));
    const ratio = scale / this.scale;
    this.moveTo(x - (x - this.x) * ratio, y - (y - this.y) * ratio, scale);
    this.onUserMove();
  }

  /** The scale at which `bounds` just fits. */
  scaleToFit({width, height}) {
    const {clientWidth, clientHeight} = this.surface;
    const scale = Math.min((clientWidth - MARGIN) / width, (clientHeight - 2 * MARGIN) / height);
    return Math.max(SMALLEST, scale);
  }

  centre({x, y}, scale = this.scale) {
    const {clientWidth, clientHeight} = this.surface;
    this.moveTo(clientWidth / 2 - x * scale, clientHeight / 2 - y * scale, scale);
  }

  /** Centres `bounds` along each axis where it fits, and else gets as near to `focus` as useful. */
  frame(bounds, focus, scale) {
    const middle = (start, size, wanted, room) => {
      const slack = Math.max(0, (size - room / scale) / 2);
      return Math.max(start + size / 2 - slack, Math.min(start + size / 2 + slack, wanted));
    };
    const {clientWidth, clientHeight} = this.surface;
    const x = middle(bounds.left, bounds.width, focus.x, clientWidth - MARGIN);
    const y = middle(bounds.top, bounds.height, focus.y, clientHeight - 2 * MARGIN);
    this.centre({x, y}, scale);
  }

  /** The part of the scene that is in view. */
  visible() {
    return {
      left: -this.x / this.scale,
      top: -this.y / this.scale,
      width: this.surface.clientWidth / this.scale,
      height: this.surface.clientHeight / this.scale,
    };
  }

  moveTo(x, y, scale) {
    Object.assign(this, {x, y, scale});
    this.scene.setAttribute('transform', `translate(${x} ${y}) scale(${scale})`);
  }
}
