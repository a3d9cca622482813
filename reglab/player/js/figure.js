// A Plotly figure. Plotly.react draws it, and Plotly.animate moves its points, which is far quicker.

const AT_ONCE = { mode: "immediate", transition: { duration: 0 } };
const NO_REDRAW = { ...AT_ONCE, frame: { duration: 0, redraw: false } };

export class Figure {
  constructor(node, config, onZoom) {
    Object.assign(this, { node, config, onZoom, waiting: new Map() });
  }

  // `points` holds the arrays of each trace in `styles`.
  draw(styles, layout, points = []) {
    const skeleton = JSON.stringify([styles, layout]);
    if (skeleton === this.skeleton) return this.move(new Map(points.entries()));
    if (this.skeleton) Plotly.animate(this.node, [], AT_ONCE); // drops a frame that still waits
    this.skeleton = skeleton;
    this.waiting.clear();
    const data = styles.map((style, i) => ({ ...style, ...points[i] }));
    // After a change of size, Plotly.react can leave the axes and the clipping where they were.
    const size = JSON.stringify([layout.width, layout.height, layout.margin]);
    if (size === this.size) return void Plotly.react(this.node, data, layout, this.config);
    this.size = size;
    Plotly.newPlot(this.node, data, layout, this.config);
    if (this.onZoom) this.node.on("plotly_relayout", this.onZoom);
  }

  // A frame that is overtaken is never drawn, so the next carries its traces too.
  move(points) {
    if (!points.size || !this.skeleton) return;
    const frame = new Map([...this.waiting, ...points]);
    this.waiting = frame;
    const drawn = () => this.waiting === frame && frame.clear();
    const update = { data: [...frame.values()], traces: [...frame.keys()] };
    Plotly.animate(this.node, update, NO_REDRAW).then(drawn, () => {});
  }

  clear() {
    if (this.skeleton) Plotly.purge(this.node);
    this.skeleton = this.size = null;
  }
}
