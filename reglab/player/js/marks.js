// Plotly lays out and styles every trace once; a new frame only rewrites the SVG geometry.
// Plotly.animate recomputes the whole figure, which costs more than a screen refresh.
import { frameOf } from "./swept.js";

// A trace that makes Plotly create the nodes that its frames will need.
export function placeholder(trace, index, look, layout) {
  const { x: _x, y: _y, z: _z, name: _name, ...style } = trace;
  const across = (scale) => [scale.value(0), scale.value(scale.length)];
  const place = { x: across(layout.x), y: across(layout.y) };
  return { ...look.apply(style), uid: `m${index}`, ...place };
}

// Copying a marker is several times quicker than having Plotly style another.
export function supplyMarkers(group, trace) {
  const markers = [...group.querySelectorAll(".point")];
  if (!markers.length) return;
  for (const spare of markers.slice(Math.max(trace.x.width, 1))) spare.remove();
  for (let i = markers.length; i < trace.x.width; i++) markers[0].after(markers[0].cloneNode());
}

export function paintColors(group, { line, fillcolor, marker }, look) {
  const paint = (selector, property, name) => {
    if (!name) return;
    const [role, opacity = 1] = name.split("/");
    const style = { [property]: look.color(role), [`${property}Opacity`]: opacity };
    for (const node of group.querySelectorAll(selector)) Object.assign(node.style, style);
  };
  paint(".js-line", "stroke", line?.color);
  paint(".js-fill", "fill", fillcolor);
  paint(".point", "fill", marker?.color);
  paint(".point", "stroke", marker?.line?.color);
}

// A mark's x and y on the panel. One with heights is seen from `viewpoint`; SVG stays live
// where WebGL surfaces do not.
export function flatten(mark, at, { around, above }) {
  const [x, y, z] = [mark.x, mark.y, mark.z].map((array) => frameOf(array, at));
  if (!z) return [x, y];
  const [cos, sin] = [Math.cos(around), Math.sin(around)];
  const depth = (i) => x[i] * sin + y[i] * cos;
  const up = (height, i) => depth(i) * Math.sin(above) + height * Math.cos(above);
  return [x.map((across, i) => across * cos - y[i] * sin), z.map(up)];
}

export function paintTrace(group, trace, layout, x, y) {
  const points = Array.from(x, (_, i) => [layout.x.pixel(x[i]), layout.y.pixel(y[i])]);
  const shapes = group.querySelectorAll(".js-line, .js-fill");
  const outline = shapes.length && outlineOf(points);
  for (const shape of shapes) shape.setAttribute("d", outline);
  group.querySelectorAll(".point").forEach((node, i) => {
    const place = trace.meta === "arrow" ? arrowhead(points, i) : translation(points[i]);
    node.style.display = place ? "" : "none";
    if (place) node.setAttribute("transform", place);
  });
}

function outlineOf(points) {
  let path = "";
  let pen = "M";
  for (const [x, y] of points) {
    const gap = Number.isNaN(x + y);
    if (!gap) path += `${pen}${x.toFixed(2)},${y.toFixed(2)}`;
    pen = gap ? "M" : "L";
  }
  return path || "M0,0";
}

function translation(point) {
  return point && !Number.isNaN(point[0] + point[1]) ? `translate(${point})` : null;
}

function arrowhead([tail, tip], index) {
  const [dx, dy] = [tip[0] - tail[0], tip[1] - tail[1]];
  if (index === 0 || !(Math.hypot(dx, dy) > 3)) return null;
  return `${translation(tip)} rotate(${(Math.atan2(dx, -dy) * 180) / Math.PI})`;
}
