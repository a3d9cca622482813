// Reads a Scene's arrays at a position. `at` maps each sweep's id to {index, count}.
import { html } from "./dom.js";

function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Float32Array(bytes.buffer);
}

export function parseScene(json) {
  const { arrays, scene } = JSON.parse(json);
  const decoded = arrays.map(decode);
  const link = (node) => {
    if (typeof node !== "object" || !node) return;
    if ("float32" in node) node.float32 = decoded[node.float32];
    else Object.values(node).forEach(link);
  };
  link(scene);
  return scene;
}

export function frameOf(array, at) {
  if (!array?.over) return array;
  // A sweep with a single position has no slider.
  const frame = array.over.reduce(
    (sum, id) => (at[id] ? sum * at[id].count + at[id].index : sum),
    0,
  );
  const start = array.starts ? array.starts[frame] : frame * array.width;
  const length = array.starts ? array.starts[frame + 1] - start : array.width;
  if (array.words) return array.words[array.float32[start]];
  return array.float32.subarray(start, start + (array.trail ? at[array.trail].index + 1 : length));
}

// A mark's x and y on its panel. One with heights is seen from an angle, in degrees: SVG follows
// a slider on any computer, where WebGL needs a graphics card.
export function flatten(mark, at, angle) {
  const [x, y, z] = [mark.x, mark.y, mark.z].map((array) => frameOf(array, at));
  if (!z) return [x, y];
  const [around, above] = angle.map((degrees) => (degrees * Math.PI) / 180);
  const [cos, sin] = [Math.cos(around), Math.sin(around)];
  const up = (height, i) => (x[i] * sin + y[i] * cos) * Math.sin(above) + height * Math.cos(above);
  return [x.map((across, i) => across * cos - y[i] * sin), z.map(up)];
}

export function movesWith(mark, id) {
  return [mark.x, mark.y, mark.z].some((array) => array?.over.includes(id) || array?.trail === id);
}

export function nearest(values, target) {
  let best = 0;
  for (let i = 1; i < values.length; i++) {
    if (Math.abs(values[i] - target) < Math.abs(values[best] - target)) best = i;
  }
  return best;
}

export function formatNumber(value) {
  if (!Number.isFinite(value)) return "–";
  const size = Math.abs(value);
  let text = value.toPrecision(3);
  if (size >= 1e6 || (size > 0 && size < 1e-3)) text = value.toExponential(2).replace("+", "");
  else if (size >= 100 || Number.isInteger(value)) text = value.toFixed(0);
  return text.replaceAll("-", "−");
}

// A line of text whose parts are fixed strings, swept words or swept numbers.
export class LiveText {
  constructor(parts, attributes = {}) {
    this.parts = parts;
    this.nodes = parts.map((part) => html(part.longest ? "b" : "span"));
    this.node = html("span", attributes, ...this.nodes);
  }

  show(at) {
    this.write((part) => {
      const value = frameOf(part, at);
      return typeof value === "string" ? value : formatNumber(value[0]);
    });
  }

  // For reserving room, so that a line that wraps mid-sweep never moves the picture.
  showLongest() {
    const longer = (a, b) => (b.length > a.length ? b : a);
    this.write((part) => part.words?.reduce(longer) ?? part.longest ?? part);
  }

  write(textOf) {
    this.parts.forEach((part, i) => {
      const text = textOf(part);
      if (this.nodes[i].textContent !== text) this.nodes[i].textContent = text;
    });
  }
}
