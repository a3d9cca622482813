// The grid, ticks and titles under a plot. Plotly takes a screen refresh or more for each panel's
// axes, and most settings move some range.
import { svg } from "./dom.js";
import { ticksOf } from "./ticks.js";

function rules(scale, across, ticks, look) {
  const line = (place) => (scale.upward ? `M0,${place}H${across}` : `M${place},0V${across}`);
  const path = (places, color, width) =>
    svg("path", { d: places.map(line).join(""), stroke: look.color(color), "stroke-width": width });
  const { showgrid = true, zeroline = true } = scale.axis;
  const zero = scale.pixel(0);
  return [
    path(showgrid ? ticks.map(({ place }) => place) : [], "grid", 1),
    path(zeroline && zero >= 0 && zero <= scale.length ? [zero] : [], "faint", look.scale),
  ];
}

function tickLabel({ text }, attributes, look) {
  const [base, exponent] = text.split("^");
  const raised = { dy: -0.42 * look.tick, "font-size": "70%" };
  const parts = exponent ? [base, svg("tspan", raised, exponent)] : [base];
  return svg("text", { "font-size": look.tick, ...attributes }, ...parts);
}

export function axisNodes({ x, y }, look) {
  const [xticks, yticks] = [ticksOf(x, look), ticksOf(y, look)];
  const [xrules, yrules] = [rules(x, y.length, xticks, look), rules(y, x.length, yticks, look)];
  const [edge, out] = y.axis.side === "right" ? [x.length, 1] : [0, -1];
  const below = ({ place }) => ({ class: "xtick", x: place, y: y.length + 1.2 * look.tick });
  const beside = ({ place }) => ({
    class: "ytick",
    x: edge + out * 0.3 * look.tick,
    y: place + 0.35 * look.tick,
    "text-anchor": out > 0 ? "start" : "end",
  });
  const labels = ({ axis }, ticks, where) =>
    axis.showticklabels === false ? [] : ticks.map((tick) => tickLabel(tick, where(tick), look));
  const title = ({ axis, length }, kind, transform) => {
    const style = { class: kind, transform, "font-size": look.text };
    return svg("text", style, look.shorten(axis.title, length + 2 * look.text));
  };
  const tickRoom = y.axis.showticklabels === false ? 0.2 : 3;
  const aside = edge + out * (tickRoom * look.tick + 0.7 * look.text) + 0.35 * look.text;
  const under = y.length + 1.45 * look.tick + look.text;
  const text = svg(
    "g",
    { fill: look.color("muted"), "text-anchor": "middle" },
    ...labels(x, xticks, below),
    ...labels(y, yticks, beside),
    title(x, "xtitle", `translate(${x.length / 2},${under})`),
    title(y, "ytitle", `translate(${aside},${y.length / 2}) rotate(-90)`),
  );
  return [xrules[0], yrules[0], xrules[1], yrules[1], text];
}
