// Builds elements. Text from trees and robots enters the page only here, and only as text nodes.

const SVG = 'http://www.w3.org/2000/svg';

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') {
      element.addEventListener(name, value);
    } else if (value !== undefined && value !== false) {
      element.setAttribute(name, value);
    }
  }
  for (const child of children.flat(2)) {
    if (child || child === 0) element.append(child);
  }
  return element;
}

/** An HTML element. An attribute whose value is a function is an event listener. */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** As `html`, for SVG. */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS(SVG, tag), attributes, children);
}

export function byId(id) {
  return document.getElementById(id);
}

/** Gives `parent` these children, but keeps equal ones, and so their focus and selected text. */
export function show(parent, ...children) {
  const wanted = children.flat(2).filter(Boolean);
  const present = [...parent.childNodes];
  wanted.forEach((child, index) => {
    const node = typeof child === 'string' ? document.createTextNode(child) : child;
    if (!present[index]) {
      parent.append(node);
    } else if (!present[index].isEqualNode(node)) {
      present[index].replaceWith(node);
    }
  });
  present.slice(wanted.length).forEach(extra => extra.remove());
}

/**
 * Calls `handler` with `data-NAME` of the element that is pressed. A click would be lost whenever a
 * live update replaces the element between press and release.
 */
export function onPress(container, name, handler) {
  const press = event => {
    const target = event.target.closest(`[data-${name}]`);
    if (target) handler(target.dataset[name]);
  };
  container.addEventListener('pointerdown', event => event.button === 0 && press(event));
  container.addEventListener('keydown', event => event.key === 'Enter' && press(event));
}

/** A coloured label. */
export function chip(tone, text) {
  return html('span', {class: `chip ${tone}`}, text);
}

/** A few quiet words, where there is nothing else to show. */
export function hint(text) {
  return html('p', {class: 'hint'}, text);
}
