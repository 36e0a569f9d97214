// Words for times and values. All times are microseconds.

export function duration(micros) {
  const size = Math.abs(micros);
  if (size < 9950) return `${(micros / 1e3).toFixed(1)} ms`;
  if (size < 999500) return `${(micros / 1e3).toFixed(0)} ms`;
  if (size < 60e6) return `${(micros / 1e6).toFixed(2)} s`;
  return `${Math.floor(micros / 60e6)} min ${Math.floor(micros % 60e6 / 1e6)} s`;
}

export function seconds(micros, digits = 3) {
  return `${(micros / 1e6).toFixed(digits)} s`;
}

export function count(number, noun) {
  return `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
}

/** A number as it is, unless it has very many digits. Then it says that it is rounded. */
function rounded(number) {
  if (Number.isInteger(number) || Number(number.toPrecision(10)) === number) return String(number);
  return `≈${Number(Math.abs(number) >= 1 ? number.toFixed(3) : number.toPrecision(4))}`;
}

function yawOf({x, y, z, w}) {
  return Math.atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z));
}

/** Short forms of the messages that robots send most; undefined for the others. */
function familiar(value) {
  const fields = Object.keys(value).join();
  if (fields === 'sec,nanosec') return `${rounded((value.sec * 1e9 + value.nanosec) / 1e9)} s`;
  if (fields === 'header,pose' && value.header?.frame_id !== undefined) {
    return `${brief(value.pose)} ${value.header.frame_id}`.trim();
  }
  if (fields === 'header,poses' && Array.isArray(value.poses)) {
    const left = Number(String(value.poses.at(-1)).match(/^\.\.\. (\d+) more$/)?.[1] ?? 1) - 1;
    return [count(value.poses.length + left, 'pose'), value.header?.frame_id].filter(Boolean).join(
        ' in ');
  }
  if (fields === 'position,orientation' && value.position && value.orientation) {
    const [x, y, yaw] = [value.position.x, value.position.y, yawOf(value.orientation)];
    if (![x, y, yaw].every(Number.isFinite)) return undefined;
    const height = value.position.z ? `, ${brief(value.position.z)}` : '';
    return `(${x.toFixed(2)}, ${y.toFixed(2)}${height}) ${Math.round(yaw * 180 / Math.PI)}°`;
  }
  return undefined;
}

/** A value on one line, rounded. */
export function brief(value) {
  if (typeof value === 'number') return rounded(value);
  if (Array.isArray(value)) return `[${value.map(brief).join(', ')}]`;
  if (value === null || typeof value !== 'object') return value === '' ? '""' : String(value);
  const fields = Object.entries(value).map(([name, field]) => `${name}: ${brief(field)}`);
  return familiar(value) ?? `{${fields.join(', ')}}`;
}

function isBlank(value) {
  return typeof value === 'object' ? Object.values(value ?? {}).every(isBlank) : !value;
}

/**
 * A message's fields as `[dotted name, value]` pairs. Its header is left out, and so are empty
 * lists and nested messages with nothing in them, since feedback is full of those.
 */
export function fieldsOf(message, prefix = '') {
  if (typeof message !== 'object') return [['value', message]];
  return Object.entries(message).flatMap(([name, value]) => {
    if (name === 'header' || (Array.isArray(value) && value.length === 0)) return [];
    const isNested = value?.constructor === Object && familiar(value) === undefined;
    if (!isNested) return [[prefix + name, value]];
    return isBlank(value) ? [] : fieldsOf(value, `${prefix}${name}.`);
  });
}

/** A value in full. */
export function exact(value) {
  return typeof value === 'string' ? value : JSON.stringify(value, null, 2);
}
