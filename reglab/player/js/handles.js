// Points that the user drags. The handle moves at once; Python answers with a new Scene.
import { clamp, html } from "./dom.js";

export const NUDGES = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const NUDGE_PIXELS = 8;

export class Handles {
  constructor(area, onEdit) {
    Object.assign(this, { area, onEdit, nodes: [], held: null });
  }

  show(spec, layout) {
    Object.assign(this, { spec, layout });
    const points = spec?.points ?? [];
    for (const node of this.nodes.splice(points.length)) node.remove();
    while (this.nodes.length < points.length) this.nodes.push(this.create(this.nodes.length));
    this.area.classList.toggle("rl-many", Boolean(spec?.adds));
    this.area.onclick = spec && ((event) => this.click(event));
    points.forEach(([x, y], index) => {
      const more = spec.adds ? ` ${index + 1}. Enter goes to the next, plus adds one` : "";
      this.nodes[index].ariaLabel = `${spec.name}${more}. Arrow keys move it`;
      if (index !== this.held) this.put(index, layout.x.pixel(x), layout.y.pixel(y));
    });
  }

  create(index) {
    const node = html("button", { type: "button", class: "rl-handle", tabindex: index ? -1 : 0 });
    node.onpointerdown = (event) => {
      node.setPointerCapture(event.pointerId);
      this.held = index;
    };
    node.onpointermove = (event) => this.held === index && this.move(index, ...this.locate(event));
    node.onlostpointercapture = () => {
      this.held = null;
    };
    node.onkeydown = (event) => this.press(index, event);
    return this.area.appendChild(node);
  }

  click(event) {
    if (event.target !== this.area) return;
    this.move(this.spec.adds ? this.nodes.length : 0, ...this.locate(event));
  }

  press(index, event) {
    const [x, y] = [this.nodes[index].offsetLeft, this.nodes[index].offsetTop];
    const nudge = NUDGES[event.key]?.map((sign) => sign * NUDGE_PIXELS);
    if (nudge) this.move(index, x + nudge[0], y + nudge[1]);
    else if (event.key === "Enter") this.nodes[(index + 1) % this.nodes.length].focus();
    else if (event.key === "+" && this.spec.adds) this.move(this.nodes.length, x + NUDGE_PIXELS, y);
    else return;
    event.preventDefault();
  }

  locate(event) {
    const box = this.area.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  move(index, left, top) {
    const { x: xaxis, y: yaxis } = this.layout;
    const [x, y] = [clamp(left, 0, xaxis.length), clamp(top, 0, yaxis.length)];
    if (this.nodes[index]) this.put(index, x, y);
    this.onEdit({ setting: this.spec.setting, index, x: xaxis.value(x), y: yaxis.value(y) });
  }

  put(index, x, y) {
    const { x: xaxis, y: yaxis } = this.layout;
    const [left, top] = [clamp(x, 0, xaxis.length), clamp(y, 0, yaxis.length)];
    Object.assign(this.nodes[index].style, { left: `${left}px`, top: `${top}px` });
  }
}
