// Labels are placed here, not in Python, because only the browser knows how large they are.
import { clamp, svg } from "./dom.js";
import { flatten, frameOf } from "./swept.js";

const SIDES = {
  ne: [1, -1],
  nw: [-1, -1],
  se: [1, 1],
  sw: [-1, 1],
  e: [1, 0],
  w: [-1, 0],
  n: [0, -1],
  s: [0, 1],
};

function textNode(text, color, look) {
  const style = {
    fill: look.color(color),
    stroke: look.color("paper/0.85"),
    "stroke-width": look.text / 4,
    "stroke-linejoin": "round",
    "paint-order": "stroke",
    "font-size": look.text,
    "font-weight": 600,
    "dominant-baseline": "central",
  };
  return svg("text", style, text);
}

const collide = (a, b) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;

// Names beside points. Each takes the first free side; earlier labels choose first.
export class Labels {
  constructor(labels, look, { x: xaxis, y: yaxis }) {
    Object.assign(this, { labels, look, xaxis, yaxis });
    this.nodes = labels.map(({ color }) => textNode("", color, look));
  }

  show(at, angle) {
    const anchors = this.labels
      .map((label) => flatten(label, at, angle))
      .map(([x, y]) => [this.xaxis.pixel(x[0]), this.yaxis.pixel(y[0])]);
    const r = this.look.text / 4;
    const taken = anchors.map(([x, y]) => ({ x: x - r, y: y - r, w: 2 * r, h: 2 * r }));
    this.nodes.forEach((node, i) => {
      const { side } = this.labels[i];
      const text = this.look.shorten(frameOf(this.labels[i].text, at), this.xaxis.length * 0.9);
      const box = this.freeBox(anchors[i], text, side, side === "on" ? [] : taken);
      node.style.display = box ? "" : "none";
      if (!box) return;
      taken.push(box);
      if (node.textContent !== text) node.textContent = text;
      node.setAttribute("x", box.x);
      node.setAttribute("y", box.y + box.h / 2);
    });
  }

  freeBox([x, y], text, preferred, taken) {
    const [width, height] = [this.xaxis.length, this.yaxis.length];
    if (!(x >= -1 && x <= width + 1 && y >= -1 && y <= height + 1)) return null;
    const [w, h] = [this.look.width(text), this.look.text * 1.2];
    for (const distance of [h, 2 * h]) {
      for (const [dx, dy] of [SIDES[preferred] ?? [0, 0], ...Object.values(SIDES)]) {
        const reach = dx && dy ? 0.55 * distance : distance;
        const left = clamp(x + dx * reach + ((dx - 1) * w) / 2, 2, width - w - 2);
        const top = clamp(y + dy * reach + ((dy - 1) * h) / 2, 0, height - h);
        const box = { x: left, y: top, w, h };
        if (!taken.some((other) => collide(box, other))) return box;
      }
    }
    return null;
  }
}

// Names in a gutter beside the plot, pushed apart in order. The last go when room runs out.
export function tagNodes(tags, look, { x: xaxis, y: yaxis, gutter }) {
  const side = yaxis.axis.side === "right" ? "left" : "right";
  const [step, height] = [look.line, yaxis.length];
  const rows = tags
    .slice(0, Math.floor(height / step))
    .map((tag) => ({ ...tag, at: clamp(yaxis.pixel(tag.y), 0, height) }))
    .sort((a, b) => a.at - b.at);
  const allowed = (i) =>
    clamp(rows[i].at, (i + 0.5) * step, height - (rows.length - i - 0.5) * step);
  const down = rows.map((_, i) => allowed(i));
  const up = [...down];
  for (let i = 1; i < rows.length; i++) down[i] = Math.max(down[i], down[i - 1] + step);
  for (let i = rows.length - 2; i >= 0; i--) up[i] = Math.min(up[i], up[i + 1] - step);
  const [edge, out] = side === "left" ? [0, -look.text] : [xaxis.length, look.text];
  const texts = look.shortenAll(
    rows.map((row) => row.text),
    gutter - look.text + 1,
  );
  return rows.flatMap((row, i) => {
    const y = (down[i] + up[i]) / 2;
    const name = textNode(texts[i], row.color, look);
    name.setAttribute("text-anchor", side === "left" ? "end" : "start");
    name.setAttribute("x", edge + out);
    name.setAttribute("y", y);
    const d = `M${edge},${row.at}L${edge + 0.8 * out},${y}`;
    return [svg("path", { d, stroke: look.color(row.color), "stroke-width": look.scale }), name];
  });
}
