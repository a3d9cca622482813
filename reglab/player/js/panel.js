// One picture: its caption, a Plotly figure, and the labels and handles over it.
import { html, svg } from "./dom.js";
import { Handles } from "./handles.js";
import { keyEntry } from "./key.js";
import { Labels, tagNodes } from "./labels.js";
import { gutterWidth, planeLayout, spaceLayout } from "./layout.js";
import { paintTrace, pixel, placeholder } from "./marks.js";
import { frameOf, LiveText, movesWith, nearest } from "./swept.js";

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
    this.area.onpointerdown = (event) => this.scrub(event);
    this.area.onpointermove = (event) => this.scrub(event);
    this.area.onpointerup = () => this.spec.scrub && stage.onRelease();
  }

  load(spec, area) {
    this.spec = spec;
    this.node.style.setProperty("--area", area);
    this.node.classList.toggle("rl-tall", spec.tall);
    this.title = new LiveText(spec.title, { class: "rl-title" });
    this.caption.replaceChildren(this.title.node, ...spec.data.filter((t) => t.name).map(keyEntry));
    this.plot.ariaLabel = spec.description;
    this.area.hidden = Boolean(spec.layout.scene);
    this.area.classList.toggle("rl-scrub", Boolean(spec.scrub));
    this.area.classList.toggle("rl-editable", Boolean(this.stage.editable && spec.handles));
  }

  draw(look, [width, height]) {
    const { spec } = this;
    this.look = look;
    this.overlay.replaceChildren();
    if (spec.layout.scene) {
      this.layout = spaceLayout(spec, look, width, height);
      this.skeleton = null;
      return;
    }
    const layout = planeLayout(spec, look, width, height);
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
    this.title.show(at);
    if (this.spec.layout.scene) {
      const still = moved && !this.spec.data.some(({ z }) => movesWith(z, moved));
      return still || this.showSpace(at);
    }
    this.spec.data.forEach((trace, index) => {
      const stale = !moved || movesWith(trace.x, moved) || movesWith(trace.y, moved);
      if (stale) paintTrace(this.plot, trace, index, at);
    });
    this.labels.show(at);
  }

  showSpace(at) {
    const data = this.spec.data.map(({ x, y, z, ...style }) => {
      const [xs, ys, zs] = [x, y, z].map((array) => frameOf(array, at));
      const row = (_, i) => zs.subarray(i * xs.length, (i + 1) * xs.length);
      const heights = style.type === "surface" ? Array.from(ys, row) : zs;
      return { ...this.look.apply(style), x: xs, y: ys, z: heights };
    });
    this.layout.scene.camera = this.stage.camera ?? this.layout.scene.camera;
    Plotly.react(this.plot, data, this.layout, { displayModeBar: false, scrollZoom: false });
    this.plot.removeAllListeners("plotly_relayout");
    this.plot.on("plotly_relayout", (change) => this.stage.turn(change["scene.camera"]));
  }

  scrub(event) {
    const { scrub } = this.spec;
    if (!scrub || !event.buttons) return;
    if (event.type === "pointerdown") this.area.setPointerCapture(event.pointerId);
    const places = scrub.float32.map((x) => pixel(this.plot._fullLayout.xaxis, x));
    this.stage.sweeps.get(scrub.over[0]).choose(nearest(places, event.offsetX));
  }

  remove() {
    Plotly.purge(this.plot);
    this.node.remove();
  }
}
