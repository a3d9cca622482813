// Text goes into the page as textContent. Only markup that Python has escaped is set as HTML.

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function fromMarkup(markup) {
  return [...document.createRange().createContextualFragment(markup).children];
}

const lastMarkup = new WeakMap();

export function setMarkup(node, markup) {
  if (lastMarkup.get(node) !== markup) node.innerHTML = markup;
  lastMarkup.set(node, markup);
}

export function copyOf(root, template, name = "") {
  const markup = root.querySelector(`template[data-name="${template}"]`).innerHTML;
  return fromMarkup(markup.replaceAll("{name}", name))[0];
}

export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}
