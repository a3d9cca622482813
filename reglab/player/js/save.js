// Saves the panels as they stand on screen, with the sliders' values and the readouts.
import { html, svg } from "./dom.js";

const PNG_SCALE = 3;
const MARGIN = 10;

// Word by word, so that wrapped lines stay wrapped. Chinese wraps at any character.
function words(root, origin) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const [texts, range] = [[], document.createRange()];
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const { color, fontSize, fontWeight } = getComputedStyle(node.parentElement);
    for (const word of node.data.matchAll(/[\u2e80-\uffff]|[^\s\u2e80-\uffff]+/g)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const box = range.getBoundingClientRect();
      const place = { x: box.left - origin.left, y: box.top - origin.top + box.height * 0.8 };
      const style = { fill: color, "font-size": fontSize, "font-weight": fontWeight };
      texts.push(svg("text", { ...place, ...style }, word[0]));
    }
  }
  return texts;
}

function inPlace(node, origin, copy = node.cloneNode(true)) {
  const { left, top, width, height } = node.getBoundingClientRect();
  const color = getComputedStyle(node).color;
  copy.removeAttribute("style");
  return svg("svg", { x: left - origin.left, y: top - origin.top, width, height, color }, copy);
}

async function plotOf(node, origin) {
  const address = await Plotly.toImage(node, { format: "svg", width: null, height: null });
  const text = decodeURIComponent(address.slice(address.indexOf(",") + 1));
  return inPlace(node, origin, new DOMParser().parseFromString(text, "image/svg+xml").firstChild);
}

async function compose({ stage, root }, position) {
  for (const panel of stage.panels) panel.setOffScreen(false);
  await new Promise(requestAnimationFrame); // Plotly then has every panel's last frame.
  const [grid, readouts] = [stage.grid, stage.readouts].map((node) => node.getBoundingClientRect());
  const style = getComputedStyle(root);
  const [width, foot] = [Math.ceil(grid.width), Math.max(grid.bottom, readouts.bottom) - grid.top];
  const height = Math.ceil(foot + 1.8 * Number.parseFloat(style.fontSize));
  const figures = stage.panels.flatMap(({ figure, second, split }) =>
    split ? [figure, second] : [second, figure],
  );
  const plots = figures.filter((it) => it.skeleton).map((it) => plotOf(it.node, grid));
  const drawings = stage.grid.querySelectorAll(".rl-overlay, .rl-legend svg");
  const texts = [stage.readouts, ...stage.panels.map((panel) => panel.caption)];
  const line = {
    y: height - 8,
    fill: style.color,
    "font-size": style.fontSize,
    "font-weight": 700,
  };
  const over = [
    ...[...drawings].map((node) => inPlace(node, grid)),
    ...texts.flatMap((node) => words(node, grid)),
    svg("text", line, position.map(({ name, text }) => `${name} = ${text}`).join(", ")),
  ];
  const frame = { x: -MARGIN, y: -MARGIN, width: width + 2 * MARGIN, height: height + 2 * MARGIN };
  const picture = svg(
    "svg",
    { ...frame, viewBox: Object.values(frame).join(" "), "font-family": style.fontFamily },
    svg("rect", { ...frame, fill: style.backgroundColor }),
    ...(await Promise.all(plots)),
    ...over,
  );
  return new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
}

async function rasterize(picture) {
  const image = html("img", { src: URL.createObjectURL(picture) });
  await image.decode();
  const canvas = html("canvas", {
    width: image.width * PNG_SCALE,
    height: image.height * PNG_SCALE,
  });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((done) => canvas.toBlob(done));
}

export async function savePicture(player, format) {
  player.pause();
  const sweeps = [...player.stage.sweeps.values()];
  const position = sweeps.map(({ spec, slider }) => ({ ...spec, text: slider.ariaValueText }));
  const name = [player.view.name, ...position.map(({ id, text }) => `${id}=${text}`)].join("_");
  const picture = await compose(player, position);
  const href = URL.createObjectURL(format === "png" ? await rasterize(picture) : picture);
  html("a", { href, download: `${name}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
