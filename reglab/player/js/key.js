// A named trace's entry in its panel's key.
import { html, svg } from "./dom.js";

const SYMBOLS = {
  circle: "M8 8a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
  diamond: "M13 2l6 6-6 6-6-6z",
  square: "M8 3h10v10H8z",
  "triangle-up": "M13 2l7 12H6z",
  x: "M8 3l10 10M18 3L8 13",
};
const DASHES = { dash: "9 5", dot: "3 4", dashdot: "9 3 3 3" };

function swatchOf({ mode, marker, line, fill, fillcolor }) {
  if (mode === "markers") {
    const hollow = marker.color.startsWith("paper");
    const outline = hollow || marker.symbol === "x";
    const style = outline ? { fill: "none", stroke: "currentColor", "stroke-width": 2.5 } : {};
    return [(hollow ? marker.line : marker).color, { d: SYMBOLS[marker.symbol], ...style }];
  }
  if (fill) {
    const edge = { stroke: "currentColor", "stroke-width": line.width && 2 };
    return [line.color, { d: "M4 1h18v14H4z", "fill-opacity": fillcolor.split("/")[1], ...edge }];
  }
  const stroke = { stroke: "currentColor", "stroke-width": Math.max(line.width * 1.3, 2.5) };
  return [line.color, { d: "M0 8h26", "stroke-dasharray": DASHES[line.dash] ?? "none", ...stroke }];
}

export function keyEntry(trace) {
  const [color, path] = swatchOf(trace);
  const style = `color: var(--rl-${color.split("/")[0]})`;
  const frame = { viewBox: "0 0 26 16", style, "aria-hidden": true };
  const swatch = svg("svg", frame, svg("path", { fill: "currentColor", ...path }));
  return html("span", { class: "rl-key" }, swatch, trace.name);
}
