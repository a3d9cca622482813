// One picture: its caption, a Plotly figure, the axes under it and the labels and handles over it.
import { axisNodes } from "./axes.js";
import { html, svg } from "./dom.js";
import { Figure } from "./figure.js";
import { Handles, NUDGES } from "./handles.js";
import { keyEntry } from "./key.js";
import { Labels, tagNodes } from "./labels.js";
import { layoutOf } from "./layout.js";
import { flatten } from "./marks.js";
import { LiveText, movesWith, nearest } from "./swept.js";

export class Panel {
  constructor(stage) {
    this.stage = stage;
    this.caption = html("figcaption");
    this.plot = html("div", { class: "rl-plot", role: "img" });
    this.figure = new Figure(this.plot);
    this.underlay = svg("svg", { class: "rl-axes", "aria-hidden": true });
    this.overlay = svg("svg", { class: "rl-overlay", "aria-hidden": true });
    this.area = html("div", { class: "rl-area" });
    this.box = html("div", { class: "rl-box" }, this.underlay, this.plot, this.overlay, this.area);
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
    const layout = layoutOf(spec, look, width, height);
    const { x, y } = layout;
    const onPlot = (nodes) =>
      svg("g", { transform: `translate(${x.offset},${y.offset})` }, ...nodes);
    this.figure.draw(spec.data, layout, look);
    this.underlay.replaceChildren(onPlot(axisNodes(layout, look)));
    this.labels = new Labels(spec.labels, look, layout);
    this.overlay.replaceChildren(
      onPlot([...tagNodes(spec.tags, look, layout), ...this.labels.nodes]),
    );
    this.area.style.cssText = `left:${x.offset}px;top:${y.offset}px;
      width:${x.length}px;height:${y.length}px`;
    this.handles.show(this.stage.editable ? spec.handles : null, layout);
  }

  // `moved` lists the sweeps that changed; without it everything is painted.
  show(at, moved) {
    const { viewpoint } = this.stage;
    this.title.show(at);
    this.spec.data.forEach((trace, index) => {
      const stale = !moved || [trace.x, trace.y, trace.z].some((array) => movesWith(array, moved));
      if (stale) this.figure.paint(index, flatten(trace, at, viewpoint));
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
    const places = scrub.float32.map((x) => this.figure.layout.x.pixel(x));
    this.stage.sweeps.get(scrub.over[0]).choose(nearest(places, event.offsetX));
  }

  remove() {
    this.figure.remove();
    this.node.remove();
  }
}
