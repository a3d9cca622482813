// The Plotly layout of a panel at this size. Margins are computed, since automargin draws twice.

// Plotly's own log ticks come out larger than its other ticks, and crowd a short axis.
function decadeTicks({ range: [low, high] }, room) {
  const stride = Math.max(1, Math.ceil((high - low) / Math.max(room, 2)));
  const powers = [];
  for (let p = Math.ceil(low / stride - 1e-9) * stride; p <= high + 1e-9; p += stride)
    powers.push(p);
  const name = (p) =>
    Math.abs(p) > 2 ? `10<sup>${p}</sup>`.replace("-", "−") : `${Number(`1e${p}`)}`;
  return { tickvals: powers.map((p) => 10 ** p), ticktext: powers.map(name) };
}

// Of named ticks that would touch, the earlier one stays.
function uncrowded({ range: [low, high], tickvals, ticktext }, length, room) {
  const kept = [];
  tickvals.forEach((value, i) => {
    const gap = (k) => (Math.abs(value - tickvals[k]) * length) / (high - low);
    if (kept.every((k) => gap(k) >= (room(ticktext[i]) + room(ticktext[k])) / 2)) kept.push(i);
  });
  return { tickvals: kept.map((k) => tickvals[k]), ticktext: kept.map((k) => ticktext[k]) };
}

export function gutterWidth(spec, look, width) {
  if (!spec.gutter.length) return 0;
  const widest = Math.max(...spec.gutter.map((text) => look.width(text)));
  return Math.min(widest, width * 0.4) + look.text;
}

export function layoutOf(spec, look, width, height) {
  const { xaxis, yaxis } = spec.layout;
  const gutter = gutterWidth(spec, look, width);
  const titleRoom = (axis) => (axis.title ? look.text * 1.35 : 0);
  const ticks =
    (yaxis.showticklabels === false ? look.tick * 1.4 : look.tick * 3.3) + titleRoom(yaxis);
  const opposite = Math.max(gutter + 2, look.tick * 1.4);
  const [l, r] = yaxis.side === "right" ? [opposite, ticks] : [ticks, opposite];
  const margin = { l, r, t: look.tick * 0.6, b: look.tick * 1.7 + titleRoom(xaxis) };
  const styled = (axis, length, spacing, room) => ({
    tickangle: 0,
    ticklabeloverflow: "allow", // the margins make room, so Plotly need not measure
    exponentformat: Math.max(...axis.range.map(Math.abs)) > 1 ? "B" : "e",
    gridcolor: look.color("grid"),
    zerolinecolor: look.color("faint"),
    zerolinewidth: look.scale,
    tickfont: look.font(look.tick, "muted"),
    nticks: Math.max(4, Math.floor(length / (look.tick * spacing)) + 2),
    ticklabelstandoff: Math.round(look.scale * 2),
    ...(axis.type === "log" && decadeTicks(axis, length / (look.tick * spacing * 0.8))),
    ...look.apply(axis),
    ...(axis.ticktext && uncrowded(axis, length, room)),
    title: { text: axis.title, standoff: look.scale * 3, font: look.font(look.text, "muted") },
  });
  return {
    width,
    height,
    margin,
    showlegend: false,
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    xaxis: styled(xaxis, width - l - r, 5, (text) => look.width(text) * 0.85),
    yaxis: styled(yaxis, height - margin.t - margin.b, 3, () => look.tick * 1.5),
  };
}
