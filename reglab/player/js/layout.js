// Where the plot lies in a panel of this size, and what its axes have room to show.

// One axis: from values to pixels within the plot, and back. A log range is in powers of ten.
export class Scale {
  constructor(axis, offset, length, upward) {
    Object.assign(this, { axis, offset, length, upward, log: axis.type === "log" });
    const [low, high] = axis.range;
    this.origin = upward ? high : low;
    this.unit = (upward ? -length : length) / (high - low);
  }

  pixel(value) {
    return ((this.log ? Math.log10(value) : value) - this.origin) * this.unit;
  }

  value(pixel) {
    const place = this.origin + pixel / this.unit;
    return this.log ? 10 ** place : place;
  }

  // Zoomed in, Plotly chooses the ticks of an axis whose labels are plain numbers.
  over(range, zoomed) {
    const free = zoomed &&
      this.axis.ticktext?.every((text, i) => +text.replace("−", "-") === this.axis.tickvals[i]) && {
        tickvals: null,
        ticktext: null,
      };
    return new Scale({ ...this.axis, range, ...free }, this.offset, this.length, this.upward);
  }
}

// Gives both axes one scale, by showing more of one or, with `crop`, by narrowing the plot.
function equalized(scales, crop) {
  const unit = Math.min(...scales.map((scale) => Math.abs(scale.unit)));
  return scales.map(({ axis, offset, length, upward }) => {
    const [low, high] = axis.range;
    const spare = (length - unit * (high - low)) / 2;
    const trim = crop ? Math.floor(spare) : 0;
    const more = (spare - trim) / unit;
    const wider = { ...axis, range: [low - more, high + more] };
    return new Scale(wider, offset + trim, length - 2 * trim, upward);
  });
}

export function layoutOf(spec, look, width, height) {
  const { xaxis, yaxis } = spec.layout;
  const widest = Math.max(...spec.gutter.map((text) => look.width(text)));
  const gutter = spec.gutter.length ? Math.min(widest, width * 0.4) + look.text : 0;
  const titleRoom = (axis) => (axis.title.text ? look.text * 1.5 : 0);
  const ticks = look.tick * (yaxis.showticklabels === false ? 1.4 : 3.5) + titleRoom(yaxis);
  const opposite = Math.max(gutter + 2, look.tick * 1.4);
  const sides = yaxis.side === "right" ? [opposite, ticks] : [ticks, opposite];
  const tickRoom = look.tick * (xaxis.exponentformat === "power" ? 2.2 : 1.9);
  const ends = [look.tick * 0.8, tickRoom + titleRoom(xaxis)];
  const within = (axis, size, margins, upward) => {
    const [before, after] = margins.map(Math.round);
    return new Scale(axis, before, Math.max(size - before - after, 2), upward);
  };
  const scales = [within(xaxis, width, sides, false), within(yaxis, height, ends, true)];
  const [x, y] = spec.equal ? equalized(scales, spec.equal === "crop") : scales;
  // Rows with no room for their names are left off, so that every name is level with its row.
  const rows = Math.min(Math.floor(y.length / look.line), spec.tags.length);
  return { width, height, gutter, x, y: spec.rows ? y.over([0.5 - rows, 0.5]) : y };
}

// Plotly draws every tick that is listed. Of those that would touch, the earlier one stays.
function roomyTicks(scale, look) {
  const { tickvals, ticktext } = scale.axis;
  const size = (i) => (scale.upward ? look.tick * 1.3 : look.width(ticktext[i]) * 0.85);
  const gap = (i, j) => Math.abs(scale.pixel(tickvals[i]) - scale.pixel(tickvals[j]));
  const kept = [];
  for (const i of tickvals.keys()) {
    if (kept.every((j) => gap(i, j) >= (size(i) + size(j)) / 2)) kept.push(i);
  }
  return { tickvals: kept.map((i) => tickvals[i]), ticktext: kept.map((i) => ticktext[i]) };
}

function plotlyAxis(scale, look) {
  const text = look.shorten(scale.axis.title.text, scale.length + 2 * look.text);
  const room = scale.length / (look.tick * (scale.upward ? 2 : 4.5));
  return {
    ...look.apply(scale.axis),
    ...(scale.axis.tickvals ? roomyTicks(scale, look) : { nticks: Math.max(4, Math.ceil(room)) }),
    title: { text, font: { size: look.text }, standoff: look.tick * 0.3 },
    tickangle: 0,
    ticklabelstandoff: Math.round(look.tick * 0.2),
    zerolinewidth: look.scale,
  };
}

export function plotlyLayout({ width, height, x, y }, look) {
  const [r, b] = [width - x.offset - x.length, height - y.offset - y.length];
  return {
    width,
    height,
    margin: { l: x.offset, t: y.offset, r, b, autoexpand: false },
    minreducedwidth: 2,
    minreducedheight: 2,
    showlegend: false,
    paper_bgcolor: look.color("paper/0"),
    plot_bgcolor: look.color("paper/0"),
    font: { family: look.family, size: look.tick, color: look.color("muted") },
    hoverdistance: 12 * look.scale,
    hoverlabel: look.apply({
      bgcolor: "paper",
      bordercolor: "faint",
      font: { color: "ink", size: 14 },
    }),
    xaxis: plotlyAxis(x, look),
    yaxis: plotlyAxis(y, look),
  };
}
