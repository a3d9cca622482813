// A panel's Plotly figure. Laying one out takes more than a screen refresh, so a new Scene keeps it
// while its size holds, and Plotly builds each style of trace only once.
import { paintColors, paintTrace, placeholder, supplyMarkers } from "./marks.js";

const MOST_STYLES = 300;
const styled = new Map(); // a style → the nodes that Plotly built for it

// What is left without the values that the player paints itself.
function styleOf(part) {
  const painted = (key) => ["x", "y", "range", "uid"].includes(key) || key.endsWith("color");
  return JSON.stringify(part, (key, value) => (painted(key) ? null : value));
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
    const skeleton = styleOf([frame, data]);
    if (skeleton !== this.skeleton) this.build(data, frame);
    Object.assign(this.node, { data, layout: frame });
    Object.assign(this, { skeleton, traces, layout });
    traces.forEach((trace, i) => {
      paintColors(this.groups[i], trace, look);
      supplyMarkers(this.groups[i], trace);
    });
  }

  build(data, frame) {
    if (styled.size > MOST_STYLES) styled.clear();
    const [styles, size] = [data.map(styleOf), styleOf(frame)];
    const unseen = data.filter((_, i) => !styled.has(styles[i]) && styles.indexOf(styles[i]) === i);
    if (unseen.length || size !== this.size) {
      const drawn = unseen.length ? unseen : data.slice(0, 1);
      // Plotly would draw again, over the player's work, once any font of the page has loaded.
      const forgetFonts = () => delete this.node._fontLoadToken;
      Plotly.newPlot(this.node, drawn, frame, { staticPlot: true }).then(forgetFonts);
      this.size = size;
    }
    for (const trace of unseen) {
      const group = this.node.querySelector(`.trace${trace.uid}`).cloneNode(true);
      group.classList.remove(`trace${trace.uid}`);
      styled.set(styles[data.indexOf(trace)], group);
    }
    this.groups = styles.map((style) => styled.get(style).cloneNode(true));
    this.groups.forEach((group, i) => void group.classList.add(`trace${data[i].uid}`));
    this.node.querySelector(".scatterlayer")?.replaceChildren(...this.groups);
  }

  paint(index, [x, y]) {
    Object.assign(this.node.data[index], { x, y });
    paintTrace(this.groups[index], this.traces[index], this.layout, x, y);
  }

  remove() {
    Plotly.purge(this.node);
  }
}
