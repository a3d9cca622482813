// A panel's Plotly figure. Laying one out takes more than a screen refresh, so a new Scene reuses it
// if only the arrays, the colours or the ranges differ.
import { paintColors, paintTrace, placeholder, supplyMarkers } from "./marks.js";

function withoutValues(key, part) {
  return ["x", "y", "range"].includes(key) || key.endsWith("color") ? undefined : part;
}

function plotlyLayout({ width, height, x, y }) {
  const hidden = ({ axis, log }) => ({
    visible: false,
    type: log ? "log" : "linear",
    range: [...axis.range],
  });
  const [r, b] = [width - x.offset - x.length, height - y.offset - y.length];
  return {
    width,
    height,
    margin: { l: x.offset, t: y.offset, r, b },
    minreducedwidth: 2,
    minreducedheight: 2,
    showlegend: false,
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    xaxis: hidden(x),
    yaxis: hidden(y),
  };
}

export class Figure {
  constructor(node) {
    this.node = node;
  }

  draw(traces, layout, look) {
    const data = traces.map((trace, i) => placeholder(trace, i, look, layout));
    const frame = plotlyLayout(layout);
    const skeleton = JSON.stringify([frame, data], withoutValues);
    if (skeleton === this.skeleton) Object.assign(this.node, { data, layout: frame });
    else Plotly.newPlot(this.node, data, frame, { staticPlot: true });
    Object.assign(this, { skeleton, traces, layout });
    this.groups = data.map(({ uid }) => this.node.querySelector(`.trace${uid}`));
    traces.forEach((trace, i) => {
      paintColors(this.groups[i], trace, look);
      supplyMarkers(this.groups[i], trace);
    });
  }

  paint(index, [x, y]) {
    Object.assign(this.node.data[index], { x, y });
    paintTrace(this.groups[index], this.traces[index], this.layout, x, y);
  }

  remove() {
    Plotly.purge(this.node);
  }
}
