// Builds elements. Text from trees and robots enters the page only here, and only as text nodes.

const SVG = 'http://www.w3.org/2000/svg';

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value);
  }
  for (const child of children.flat(2)) {
    if (child || child === 0) element.append(child);
  }
  return element;
}

/** An HTML element. */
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

/** Makes an element like another. The page's policy allows a style only through the DOM. */
function imitate(element, model) {
  for (const name of element.getAttributeNames()) {
    if (!model.hasAttribute(name)) element.removeAttribute(name);
  }
  for (const {name, value} of model.attributes) {
    if (name === 'style') {
      element.style.cssText = value;
    } else if (element.getAttribute(name) !== value) {
      element.setAttribute(name, value);
    }
  }
  show(element, [...model.childNodes]);
}

/**
 * Gives `parent` these children. It changes the present elements where it can, so that a live
 * update takes away no focus, selected text or click.
 */
export function show(parent, ...children) {
  const wanted = children.flat(2).filter(Boolean);
  const present = [...parent.childNodes];
  wanted.forEach((child, index) => {
    const node = typeof child === 'string' ? document.createTextNode(child) : child;
    const old = present[index];
    if (!old) {
      parent.append(node);
    } else if (!old.isEqualNode(node)) {
      old.tagName && old.tagName === node.tagName ? imitate(old, node) : old.replaceWith(node);
    }
  });
  present.slice(wanted.length).forEach(extra => extra.remove());
}

/** Calls `handler` with `data-NAME` of the button in `container` that is pressed. */
export function onPress(container, name, handler) {
  container.addEventListener('click', event => {
    const target = event.target.closest(`[data-${name}]`);
    if (target) handler(target.dataset[name]);
  });
}

/** A coloured label. */
export function chip(tone, text) {
  return html('span', {class: `chip ${tone}`}, text);
}

/** A short text in a faint colour, for a place where there is nothing else to show. */
export function hint(text) {
  return html('p', {class: 'hint'}, text);
}
