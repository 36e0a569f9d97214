const {d3} = window;

export const CARD = {
  width: 172,
  height: 44
};

/** Places the visible nodes, with children below their parent or, if `sideways`, to its right. */
export function layOut(root, open, sideways) {
  const hierarchy = d3.hierarchy(root, node => open.has(node) ? node.children : undefined);
  const spacing =
      sideways ? [CARD.height + 12, CARD.width + 44] : [CARD.width + 14, CARD.height + 46];
  d3.tree().nodeSize(spacing).separation((a, b) => a.parent === b.parent ? 1 : 1.15)(hierarchy);
  const places = new Map();
  hierarchy.eachBefore(({data, x, y}) => places.set(data, sideways ? {x: y, y: x} : {x, y}));
  return {places, sideways, bounds: boundsOf([...places.values()])};
}

/** The box around the cards at these places. */
export function boundsOf(places) {
  const extreme = (pick, axis) => places.map(place => place[axis]).reduce((a, b) => pick(a, b));
  const left = extreme(Math.min, 'x') - CARD.width / 2;
  const top = extreme(Math.min, 'y') - CARD.height / 2;
  return {
    left,
    top,
    width: extreme(Math.max, 'x') + CARD.width / 2 - left,
    height: extreme(Math.max, 'y') + CARD.height / 2 - top,
  };
}

/** The path from a parent's card to a child's. */
export function edgePath(from, to, sideways) {
  if (sideways) {
    const [start, end] = [from.x + CARD.width / 2, to.x - CARD.width / 2];
    return `M${start} ${from.y}H${start + 24}V${to.y}H${end}`;
  }
  const [start, end] = [from.y + CARD.height / 2, to.y - CARD.height / 2];
  return `M${from.x} ${start}V${start + 24}H${to.x}V${end}`;
}
