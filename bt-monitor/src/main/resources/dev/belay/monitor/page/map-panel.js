import {byId, show, svg} from 'belay/dom.js';

const MOST_TRAIL_POINTS = 600;
const MOST_SPOTS = 20;
const ASPECT = 2;

/** In SVG, y points down. */
function area(look, [minX, minY, maxX, maxY]) {
  return svg('rect', {class: look, x: minX, y: -maxY, width: maxX - minX, height: maxY - minY});
}

/** Most of the room's breadth, around where the robot has been. */
function viewOf([minX, minY, maxX, maxY], way) {
  const range = (axis, min, max) => {
    const values = way.length > 0 ? way.map(pose => pose[axis]) : [min, max];
    return [Math.min(...values), Math.max(...values)];
  };
  const [xs, ys] = [range('x', minX, maxX), range('y', minY, maxY)];
  const width =
      Math.max((maxX - minX) * 0.75, 1.4 * (xs[1] - xs[0]), 1.4 * ASPECT * (ys[1] - ys[0]));
  const height = width / ASPECT;
  return {left: (xs[0] + xs[1] - width) / 2, top: -(ys[0] + ys[1] + height) / 2, width, height};
}

/** The robot on its map, with the way it came and the places where halts and pauses caught it. */
export function renderMap({trace, run, time, halts, pauses}) {
  const {maps, poses} = trace;
  const map = maps.at(time) ?? maps.values[0];
  byId('map-section').hidden = !map;
  if (!map) return;
  const pose = poses.at(time) ?? poses.values[0];
  const way = poses.values.slice(Math.max(0, poses.indexAt(run.start)), poses.indexAt(time) + 1);
  const stride = Math.ceil(way.length / MOST_TRAIL_POINTS);
  const trail = way.filter((each, index) => index % stride === 0 || each === pose);
  const {left, top, width, height} = viewOf(map.room, [...trail, pose].filter(Boolean));
  // Marks are drawn in hundredths of the view's width.
  const mark = (look, {x, y, yaw = 0}, ...shapes) => {
    const transform =
        `translate(${x} ${- y}) rotate(${- yaw * 180 / Math.PI}) scale(${width / 100})`;
    return svg('g', {class: look, transform}, shapes);
  };
  const place = ([name, [x, y]]) =>
      mark('place', {x, y}, svg('circle', {r: 3.4}), svg('text', {y: 7.5}, name));
  const spots = (stops, tone) => stops.slice(-MOST_SPOTS)
                                     .map(stop => poses.at(stop.start))
                                     .filter(Boolean)
                                     .map(at => mark(`spot ${tone}`, at, svg('circle', {r: 1.3})));
  byId('map').setAttribute('viewBox', `${left} ${top} ${width} ${height}`);
  show(
      byId('map'), area('room', map.room), map.obstacles.map(each => area('obstacle', each)),
      Object.entries(map.places).map(place),
      svg('polyline', {class: 'trail', points: trail.map(({x, y}) => [x, -y]).join(' ')}),
      spots(pauses, 'paused'), spots(halts, 'halted'),
      pose &&
          mark(
              'robot', pose, svg('circle', {r: 2.6}),
              svg('path', {d: 'M1.9 0l-3-1.5l.7 1.5l-.7 1.5z'})));
  byId('position').textContent = pose ? `${pose.x.toFixed(2)}, ${pose.y.toFixed(2)} m` : '';
}
