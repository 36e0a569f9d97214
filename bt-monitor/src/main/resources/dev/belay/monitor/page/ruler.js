// SVG text has no ellipsis of its own, so it is measured and cut here.

const pen = document.createElement('canvas').getContext('2d');
const family = getComputedStyle(document.body).fontFamily;
const LONGEST = 120;

export function widthOf(text, size, weight = 400) {
  pen.font = `${weight} ${size}px ${family}`;
  return pen.measureText(text).width;
}

/** Breaks text into two lines of a width, between words if it can. The second may be cut. */
export function wrap(text, width, size, weight) {
  const first = clip(text, width, size, weight);
  if (first === text) return [text];
  const room = first.slice(0, -1);
  const words = room.match(/^.*([\s_/-]|[a-z](?=[A-Z]))/s)?.[0] ?? room;
  const fits = widthOf(text.slice(words.length), size, weight) <= width;
  const line = fits ? words : room;
  return [line, clip(text.slice(line.length), width, size, weight)];
}

/** Cuts text to a width in pixels. */
export function clip(text, width, size, weight) {
  if (widthOf(text, size, weight) <= width) return text;
  const letters = [...text.slice(0, LONGEST)];
  while (letters.length > 0 && pen.measureText(`${letters.join('')}…`).width > width) letters.pop();
  return `${letters.join('')}…`;
}
