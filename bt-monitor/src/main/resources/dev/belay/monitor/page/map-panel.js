import {byId, onPress, show, svg} from 'belay/dom.js';

const MOST_TRAIL_POINTS = 600;
const MOST_SPOTS = 20;
const ASPECT = 2;

// The view's least width in metres, for a small room and for a large one or none.
const [SHARE_OF_ROOM, USUAL_WIDTH] = [0.75, 12];

// The first pose is sampled a moment after the run's start.
const FIRST_SAMPLE_MICROS = 250e3;

/** In SVG, y points down. */
function area(look, [minX, minY, maxX, maxY]) {
  return svg('rect', {class: look, x: minX, y: -maxY, width: maxX - minX, height: maxY - minY});
}

function placeAt({x, y, yaw = 0}) {
  return `translate(${x} ${- y}) rotate(${- yaw * 180 / Math.PI})`;
}

function line(look, points) {
  return svg('polyline', {class: look, points: points.map(({x, y}) => [x, -y]).join(' ')});
}

function cornersOf({room, origin, size}) {
  if (room) return [{x: room[0], y: room[1]}, {x: room[2], y: room[3]}];
  const [cos, sin] = [Math.cos(origin[2]), Math.sin(origin[2])];
  return [[0, 0], [size[0], 0], [0, size[1]], size].map(
      ([x, y]) => ({x: origin[0] + x * cos - y * sin, y: origin[1] + x * sin + y * cos}));
}

/** A view of some points with a margin around them, and at least `leastWidth` wide. */
function viewOf(points, margin, leastWidth = 0) {
  const range =
      axis => [Math.min, Math.max].map(extreme => extreme(...points.map(point => point[axis])));
  const [xs, ys] = [range('x'), range('y')];
  const width = Math.max(leastWidth, margin * (xs[1] - xs[0]), margin * ASPECT * (ys[1] - ys[0]));
  const height = width / ASPECT;
  return {left: (xs[0] + xs[1] - width) / 2, top: -(ys[0] + ys[1] + height) / 2, width, height};
}

/** A simulated robot's room, or a real one's occupancy grid. */
function floorOf(map, mark) {
  if (map.room) {
    const place = ([name, [x, y]]) =>
        mark('place', {x, y}, svg('circle', {r: 3.4}), svg('text', {y: 7.5}, name));
    return [
      area('room', map.room),
      ...map.obstacles.map(each => area('obstacle', each)),
      ...Object.entries(map.places).map(place),
    ];
  }
  const [[x, y, yaw], [width, height]] = [map.origin, map.size];
  const box = {y: -height, width, height};
  const href = `data:image/png;base64,${map.png}`;
  return svg(
      'g', {transform: placeAt({x, y, yaw})}, svg('rect', {class: 'room', ...box}),
      svg('image', {...box, href, preserveAspectRatio: 'none'}));
}

/**
 * The robot on its map, with the way it came, the path that is planned, and the places where it was
 * halted or paused.
 */
export class MapPanel {
  constructor(cursor) {
    this.whole = false;
    onPress(byId('map-section'), 'whole', () => {
      this.whole = !this.whole;
      cursor.onChange();
    });
  }

  render({trace, run, time, halts, pauses}) {
    const {maps, poses, paths} = trace;
    const map = maps.at(time) ?? maps.values[0];
    byId('map-section').hidden = !map && poses.times.length === 0;
    const isJustBefore = time < poses.times[0] && poses.times[0] - time < FIRST_SAMPLE_MICROS;
    const pose = isJustBefore ? poses.values[0] : poses.at(time);
    const way = poses.values.slice(Math.max(0, poses.indexAt(run.start)), poses.indexAt(time) + 1);
    const stride = Math.ceil(way.length / MOST_TRAIL_POINTS);
    const trail = way.filter((each, index) => each && (index % stride === 0 || each === pose));
    const planned = paths.timeAt(time) >= run.start ? paths.at(time).points : [];
    const path = planned.map(([x, y]) => ({x, y})).filter(({x, y}) => Number.isFinite(x + y));
    const {left, top, width, height} = this.view(map, [...trail, ...path, pose].filter(Boolean));
    // Marks are drawn in hundredths of the view's width.
    const mark = (look, at, ...shapes) =>
        svg('g', {class: look, transform: `${placeAt(at)} scale(${width / 100})`}, shapes);
    const spots = (stops, tone) =>
        stops.slice(-MOST_SPOTS)
            .map(stop => poses.at(stop.start))
            .filter(Boolean)
            .map(at => mark(`spot ${tone}`, at, svg('circle', {r: 1.3})));
    const arrow = svg('path', {d: 'M1.9 0l-3-1.5l.7 1.5l-.7 1.5z'});
    byId('map').setAttribute('viewBox', `${left} ${top} ${width} ${height}`);
    show(
        byId('map'), map && floorOf(map, mark), line('plan', path), line('trail', trail),
        spots(pauses, 'paused'), spots(halts, 'halted'),
        pose && mark('robot', pose, svg('circle', {r: 2.6}), arrow));
    show(
        byId('position'),
        pose ? `${pose.x.toFixed(2)}, ${pose.y.toFixed(2)} m` : 'position unknown');
    byId('whole-map').hidden = !map;
    byId('whole-map').setAttribute('aria-pressed', this.whole);
  }

  /** The whole map, or else the part where the robot has been and is going. */
  view(map, points) {
    if (!map) return viewOf(points.length > 0 ? points : [{x: 0, y: 0}], 1.4, USUAL_WIDTH);
    const whole = viewOf(cornersOf(map), 1.04);
    if (this.whole || points.length === 0) return whole;
    return viewOf(points, 1.4, Math.min(USUAL_WIDTH, whole.width * SHARE_OF_ROOM));
  }
}
