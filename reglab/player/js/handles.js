// Points that the user drags. They stand where the query says, so they lead the picture.
import { clamp, copyOf } from "./dom.js";

export const NUDGES = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const NUDGE_PIXELS = 8;

export class Handles {
  constructor(area, player) {
    Object.assign(this, { area, player, nodes: [] });
  }

  // One point is spelt x_y, and each of many index_x_y.
  get moved() {
    const spelt = this.player.valueOf(this.spec.setting).split(",").filter(Boolean);
    const entries = spelt.map((text) =>
      (this.spec.adds ? text : `0_${text}`).split("_").map(Number),
    );
    return new Map(entries.filter((it) => it.length === 3).map(([index, ...at]) => [index, at]));
  }

  show(spec, layout) {
    Object.assign(this, { spec, layout, points: [...(spec?.points ?? [])] });
    for (const [index, at] of spec ? this.moved : []) {
      this.points[Math.min(index, this.points.length)] = at;
    }
    for (const node of this.nodes.splice(this.points.length)) node.remove();
    this.area.classList.toggle("rl-many", Boolean(spec?.adds));
    this.points.forEach(([x, y], index) => {
      this.nodes[index] ??= this.create(index);
      const { dataset, style } = this.nodes[index];
      const label = spec.adds ? dataset.many.replace("{number}", index + 1) : dataset.one;
      this.nodes[index].ariaLabel = label.replace("{point}", spec.name);
      style.left = `${clamp(layout.x.pixel(x), 0, layout.x.length)}px`;
      style.top = `${clamp(layout.y.pixel(y), 0, layout.y.length)}px`;
    });
  }

  create(index) {
    const node = copyOf(this.player.root, "handle");
    node.tabIndex = index ? -1 : 0;
    node.onpointerdown = (event) =>
      this.player.dismissing || node.setPointerCapture(event.pointerId);
    node.onpointermove = (event) =>
      node.hasPointerCapture(event.pointerId)
        ? this.move(index, ...this.locate(event))
        : this.hover(index);
    node.onlostpointercapture = () => this.player.commit();
    node.onkeydown = (event) => this.press(index, event);
    return this.area.appendChild(node);
  }

  // A handle covers its point, which should still give its value.
  hover(index) {
    const [xval, yval] = this.points[index];
    Plotly.Fx.hover(this.area.parentElement.querySelector(".rl-plot"), { xval, yval }, "xy");
  }

  place(event) {
    this.move(this.spec.adds ? this.points.length : 0, ...this.locate(event));
  }

  press(index, event) {
    const [x, y] = ["left", "top"].map((side) => Number.parseFloat(this.nodes[index].style[side]));
    const nudge = NUDGES[event.key]?.map((sign) => sign * NUDGE_PIXELS);
    if (nudge) this.move(index, x + nudge[0], y + nudge[1]);
    else if (event.key === "Enter") this.nodes[(index + 1) % this.nodes.length].focus();
    else if (event.key === "+" && this.spec.adds) this.move(this.nodes.length, x + NUDGE_PIXELS, y);
    else return;
    event.preventDefault();
    this.player.commit();
  }

  locate(event) {
    const box = this.area.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  contains(event) {
    const [x, y] = this.locate(event);
    return Math.min(x, y, this.layout.x.length - x, this.layout.y.length - y) >= 0;
  }

  move(index, ...pixels) {
    const { setting, adds } = this.spec;
    const { reach, most } = this.player.view.handles[setting];
    const at = [this.layout.x, this.layout.y].map((scale, i) => {
      const value = scale.value(clamp(pixels[i], 0, scale.length));
      return Number(clamp(value, -reach, reach).toPrecision(4));
    });
    const moved = [...this.moved.set(index, at)].sort(([a], [b]) => a - b);
    if (moved.length > most) return this.player.notify("crowded");
    const spelt = moved.map(([index, at]) => (adds ? [index, ...at] : at).join("_"));
    this.player.hold(setting, spelt.join(","));
  }
}
