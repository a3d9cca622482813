// One picture: its caption, a Plotly figure, and the labels and handles over it.
import { html, svg } from "./dom.js";
import { Handles, NUDGES } from "./handles.js";
import { keyEntry } from "./key.js";
import { Labels, tagNodes } from "./labels.js";
import { gutterWidth, layoutOf } from "./layout.js";
import { flatten, paintTrace, pixel, placeholder } from "./marks.js";
import { LiveText, movesWith, nearest } from "./swept.js";

export class Panel {
  constructor(stage) {
    this.stage = stage;
    this.caption = html("figcaption");
    this.plot = html("div", { class: "rl-plot", role: "img" });
    this.overlay = svg("svg", { class: "rl-overlay", "aria-hidden": true });
    this.area = html("div", { class: "rl-area" });
    this.box = html("div", { class: "rl-box" }, this.plot, this.overlay, this.area);
    this.node = html("figure", {}, this.caption, this.box);
    this.handles = new Handles(this.area, (edit) => stage.onEdit(edit));
    this.area.onpointerdown = (event) => this.drag(event);
    this.area.onpointermove = (event) => this.drag(event);
    this.area.onkeydown = (event) => {
      if (!this.spec.turns || !NUDGES[event.key]) return;
      event.preventDefault();
      stage.turn(...NUDGES[event.key].map((sign) => 15 * sign));
    };
    this.area.onpointerup = () => this.spec.scrub && stage.onRelease();
  }

  load(spec, area) {
    this.spec = spec;
    this.node.style.setProperty("--area", area);
    this.node.classList.toggle("rl-tall", spec.tall);
    this.title = new LiveText(spec.title, { class: "rl-title" });
    this.caption.replaceChildren(this.title.node, ...spec.data.filter((t) => t.name).map(keyEntry));
    this.plot.ariaLabel = spec.description;
    this.area.classList.toggle("rl-turns", spec.turns);
    this.area.tabIndex = spec.turns ? 0 : -1;
    this.area.role = spec.turns ? "application" : null;
    this.area.ariaLabel = spec.turns ? "Arrow keys turn the surfaces" : null;
    this.area.classList.toggle("rl-scrub", Boolean(spec.scrub));
    this.area.classList.toggle("rl-editable", Boolean(this.stage.editable && spec.handles));
  }

  draw(look, [width, height]) {
    const { spec } = this;
    this.overlay.replaceChildren();
    const layout = layoutOf(spec, look, width, height);
    const data = spec.data.map((trace, i) => placeholder(trace, i, look, layout));
    // A dragged handle changes only the arrays, and then Plotly has nothing to do.
    const skeleton = JSON.stringify([layout, data]);
    if (skeleton !== this.skeleton) Plotly.newPlot(this.plot, data, layout, { staticPlot: true });
    this.skeleton = skeleton;
    const axes = this.plot._fullLayout;
    const { xaxis, yaxis } = axes;
    const side = yaxis.side === "right" ? "left" : "right";
    this.labels = new Labels(spec.labels, look, axes);
    const tags = tagNodes(spec.tags, side, gutterWidth(spec, look, width), look, axes);
    const transform = `translate(${xaxis._offset},${yaxis._offset})`;
    this.overlay.append(svg("g", { transform }, ...tags, ...this.labels.nodes));
    this.area.style.cssText = `left:${xaxis._offset}px;top:${yaxis._offset}px;
      width:${xaxis._length}px;height:${yaxis._length}px`;
    this.handles.show(this.stage.editable ? spec.handles : null, axes);
  }

  // `moved` lists the sweeps that changed; without it everything is painted.
  show(at, moved) {
    const { viewpoint } = this.stage;
    this.title.show(at);
    this.spec.data.forEach((trace, index) => {
      const stale = !moved || [trace.x, trace.y, trace.z].some((array) => movesWith(array, moved));
      if (stale) paintTrace(this.plot, trace, index, flatten(trace, at, viewpoint));
    });
    this.labels.show(at, viewpoint);
  }

  drag(event) {
    if (!event.buttons || !(this.spec.scrub || this.spec.turns)) return;
    if (event.type === "pointerdown") this.area.setPointerCapture(event.pointerId);
    else if (this.spec.turns)
      this.stage.turn(event.clientX - this.last.clientX, event.clientY - this.last.clientY);
    this.last = event;
    if (this.spec.scrub) this.scrub(event);
  }

  scrub(event) {
    const { scrub } = this.spec;
    const places = scrub.float32.map((x) => pixel(this.plot._fullLayout.xaxis, x));
    this.stage.sweeps.get(scrub.over[0]).choose(nearest(places, event.offsetX));
  }

  remove() {
    Plotly.purge(this.plot);
    this.node.remove();
  }
}
