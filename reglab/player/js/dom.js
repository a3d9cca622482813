// Elements are built from nodes and textContent only, so users' text is never read as markup.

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

const ICONS = {
  play: "M7 4v16l13-8z",
  pause: "M6 4h4v16H6zM14 4h4v16h-4z",
  back: "M15 5l1.8 1.8L11.6 12l5.2 5.2L15 19l-7-7z",
  forward: "M9 5L7.2 6.8l5.2 5.2-5.2 5.2L9 19l7-7z",
};

export function icon(name) {
  return svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] }));
}

export function button(label, content, onclick) {
  const node = html("button", { type: "button", "aria-label": label, title: label }, content);
  node.onclick = onclick;
  return node;
}

export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}
