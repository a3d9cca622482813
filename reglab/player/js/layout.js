// Where the plot lies in a panel of this size.
import { Scale } from "./scale.js";

function gutterWidth(spec, look, width) {
  if (!spec.gutter.length) return 0;
  const widest = Math.max(...spec.gutter.map((text) => look.width(text)));
  return Math.min(widest, width * 0.4) + look.text;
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
  const gutter = gutterWidth(spec, look, width);
  const titleRoom = (axis) => (axis.title ? look.text * 1.35 : 0);
  const ticks =
    (yaxis.showticklabels === false ? look.tick * 1.4 : look.tick * 3.3) + titleRoom(yaxis);
  const opposite = Math.max(gutter + 2, look.tick * 1.4);
  const sides = yaxis.side === "right" ? [opposite, ticks] : [ticks, opposite];
  const ends = [look.tick * 0.6, look.tick * 1.7 + titleRoom(xaxis)];
  const within = (axis, size, margins, upward) => {
    const [before, after] = margins.map(Math.round);
    return new Scale(axis, before, Math.max(size - before - after, 2), upward);
  };
  const scales = [within(xaxis, width, sides, false), within(yaxis, height, ends, true)];
  const [x, y] = spec.equal ? equalized(scales, spec.equal === "crop") : scales;
  return { width, height, gutter, x, y };
}
