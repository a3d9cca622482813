// One picture: its caption, a Plotly figure, and the labels and handles over it.
import { copyOf, fromMarkup, svg } from "./dom.js";
import { Figure } from "./figure.js";
import { Handles } from "./handles.js";
import { Labels, tagNodes } from "./labels.js";
import { layoutOf, plotlyLayout } from "./layout.js";
import { watchPointer } from "./pointer.js";
import { flatten, frameOf, LiveText, movesWith } from "./swept.js";

const CONFIG = { displayModeBar: false, doubleClick: false, showTips: false };
const MANY_LINES = 6;

export class Panel {
  constructor(stage) {
    Object.assign(this, { stage, moved: new Set(), shownAt: 0 });
    this.node = copyOf(stage.root, "panel");
    for (const name of ["caption", "box", "layer", "plot", "overlay", "area", "zoom"]) {
      this[name] = this.node.querySelector(`.rl-${name}`);
    }
    this.second = new Figure(this.layer, { staticPlot: true });
    this.figure = new Figure(this.plot, CONFIG, () => this.zoomed());
    this.handles = new Handles(this.area, stage.player);
    this.zoom.onclick = ({ target }) => this.setTool(target.closest("button")?.value);
    this.box.onpointerleave = ({ pointerType }) => pointerType === "mouse" && this.unhover();
    watchPointer(this);
  }

  load(spec, area) {
    if (spec.description !== this.spec?.description)
      Object.assign(this, { tool: "", ranges: null });
    this.spec = spec;
    this.node.style.setProperty("--area", area);
    this.node.classList.toggle("rl-tall", spec.tall);
    this.title = new LiveText(spec.title, { class: "rl-title" });
    this.caption.replaceChildren(this.title.node, ...fromMarkup(spec.legend));
    this.plot.ariaLabel = spec.description;
    this.editable = this.stage.player.canEdit(spec.handles?.setting);
    this.sweep = this.stage.slider(spec.scrub?.over[0]);
    this.box.dataset.drag = spec.turns
      ? "turn"
      : this.editable
        ? "edit"
        : this.sweep
          ? "scrub"
          : "";
    this.zoom.hidden = spec.turns || spec.rows;
    this.area.querySelector(".rl-turner").hidden = !spec.turns;
  }

  draw(look, size) {
    Object.assign(this, { look, size, stale: true });
    if (this.offScreen) return;
    this.stale = false;
    this.moved.clear();
    const { spec, tool } = this;
    this.layout = layoutOf(spec, look, ...size);
    for (const key of this.ranges ? "xy" : "")
      this.layout[key] = this.layout[key].over(this.ranges[key], true);
    const [layout, { x, y }] = [plotlyLayout(this.layout, look), this.layout];
    if (tool && spec.equal) layout.yaxis.scaleanchor = "x";
    this.drawFigures({ ...layout, dragmode: tool || false });
    this.unhover();
    this.node.dataset.tool = tool;
    this.labels = new Labels(spec.labels, look, this.layout);
    const names = [...tagNodes(spec.tags, look, this.layout), ...this.labels.nodes];
    this.overlay.replaceChildren(
      svg("g", { transform: `translate(${x.offset},${y.offset})` }, ...names),
    );
    this.area.style.cssText = `left:${x.offset}px;top:${y.offset}px;
      width:${x.length}px;height:${y.length}px`;
    this.showHandles();
    this.showText();
  }

  // Plotly.animate removes contours and heat maps, and spends time on every trace of its figure.
  // So a second figure, without axes, holds those under the rest, or what moves over many lines.
  drawFigures(layout) {
    const { backdrop, data, ahead } = this.spec;
    const moves = (trace) =>
      trace.z || Object.keys(this.stage.at).some((id) => movesWith(trace, id));
    const resting = ahead && !backdrop.length ? data.findIndex(moves) : 0;
    this.split = resting >= MANY_LINES ? resting : 0;
    const styles = data.map(({ x, y, z, customdata, ...style }) => this.look.apply(style));
    const points = data.map((trace) => this.points(trace));
    const bare = ({ type, range }) => ({ type, range, visible: false });
    const axisless = { ...layout, xaxis: bare(layout.xaxis), yaxis: bare(layout.yaxis) };
    this.layer.classList.toggle("rl-over", this.split > 0);
    if (this.split) this.second.draw(styles.splice(resting), axisless, points.splice(resting));
    else if (backdrop.length) this.second.draw(this.look.apply(backdrop), axisless);
    else this.second.clear();
    this.figure.draw(styles, layout, points);
  }

  showHandles() {
    if (!this.stale) this.handles.show(this.editable ? this.spec.handles : null, this.layout);
  }

  points(trace) {
    const { at, angle } = this.stage;
    const [x, y] = flatten(trace, at, angle);
    const more = trace.customdata && { customdata: Array.from(frameOf(trace.customdata, at)) };
    if (!this.withholds(trace)) return { x, y, ...more };
    const { over, float32: places } = this.spec.scrub;
    const reached = places.subarray(...at[over[0]].reached);
    const [low, high] = [Math.min(...reached), Math.max(...reached)];
    return { x, y: y.map((value, i) => (x[i] >= low && x[i] <= high ? value : NaN)), ...more };
  }

  // While a question stands, a curve is drawn only where its slider has been.
  withholds(trace) {
    const { ahead, scrub } = this.spec;
    return !ahead && scrub && trace.x.width !== 2 && !movesWith(trace, scrub.over[0]);
  }

  get isBehind() {
    return this.moved.size > 0 && !this.offScreen;
  }

  // `moved` holds the sweeps that have changed, and undefined if the angle has.
  show() {
    if (!this.isBehind) return;
    const moves = (trace, id) => (id ? movesWith(trace, id) || this.withholds(trace) : trace.z);
    const moved = [...this.moved];
    const changed = [...this.spec.data.entries()].filter(([, it]) =>
      moved.some((id) => moves(it, id)),
    );
    Object.assign(this, { moved: new Set(), shownAt: performance.now() });
    const points = changed.map(([index, trace]) => [index - this.split, this.points(trace)]);
    (this.split ? this.second : this.figure).move(new Map(points));
    this.unhover();
    this.showText();
  }

  // A label of a point that has moved would be false.
  unhover() {
    if (this.plot.querySelector(".hovertext")) Plotly.Fx.unhover(this.plot);
  }

  showText() {
    this.title.show(this.stage.at);
    this.labels.show(this.stage.at, this.stage.angle);
  }

  setOffScreen(offScreen) {
    this.offScreen = offScreen;
    if ((this.stale || this.moved.size) && !offScreen) this.draw(this.look, this.size);
  }

  // With "zoom" or "pan", a drag is Plotly's. With "", the whole picture is back.
  setTool(tool) {
    Object.assign(this, { tool, ranges: tool ? this.ranges : null });
    this.draw(this.look, this.size);
  }

  zoomed() {
    const { xaxis, yaxis } = this.plot.layout;
    this.ranges = { x: [...xaxis.range], y: [...yaxis.range] };
    this.draw(this.look, this.size);
  }

  remove() {
    this.second.clear();
    this.figure.clear();
    this.node.remove();
  }
}
