// One axis of a panel: from values to pixels within the plot, and back.
import { clamp } from "./dom.js";

const FAR = 1e5; // pixels; browsers draw slowly or wrongly far beyond this

export class Scale {
  // `offset` is where the plot starts in its panel. A log axis has its range in powers of ten.
  constructor(axis, offset, length, upward) {
    Object.assign(this, { axis, offset, length, upward, log: axis.type === "log" });
    const [low, high] = axis.range;
    this.origin = upward ? high : low;
    this.unit = (upward ? -length : length) / (high - low);
  }

  pixel(value) {
    const place = this.log ? Math.log10(value) : value;
    return Number.isFinite(place)
      ? clamp((place - this.origin) * this.unit, -FAR, FAR)
      : Number.NaN;
  }

  value(pixel) {
    const place = this.origin + pixel / this.unit;
    return this.log ? 10 ** place : place;
  }
}
