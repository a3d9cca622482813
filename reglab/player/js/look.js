// Turns a Scene's colour names and unit sizes into this screen's colours and pixels.
import { clamp } from "./dom.js";

const ruler = document.createElement("canvas").getContext("2d");

export class Look {
  constructor(root) {
    this.style = getComputedStyle(root);
    this.family = this.style.fontFamily;
    this.text = Number.parseFloat(this.style.fontSize);
    this.tick = Math.max(12, this.text * 0.78);
    this.line = this.text * 1.16;
    this.scale = clamp(this.text / 15, 0.9, 3);
    this.widths = new Map();
    this.known = {};
  }

  // "ridge", or "ridge/0.2" for a translucent one, which `opaque` mixes with the paper.
  color(name, opaque) {
    const [role, alpha = 1] = name.split("/");
    const [own, paper] = [role, "paper"].map((it) => this.channels(it));
    if (!opaque) return `rgba(${own},${alpha})`;
    return `rgb(${own.map((channel, i) => Math.round(paper[i] + alpha * (channel - paper[i])))})`;
  }

  channels(role) {
    const hex = () => this.style.getPropertyValue(`--rl-${role}`).trim().match(/\w\w/g);
    this.known[role] ??= hex().map((pair) => Number.parseInt(pair, 16));
    return this.known[role];
  }

  apply(value, key = "", within = "") {
    if (key === "colorscale") return value.map(([share, name]) => [share, this.color(name, true)]);
    if (key.endsWith("color")) return this.color(value);
    if (Array.isArray(value)) return value.map((item) => this.apply(item, key));
    if (["width", "size"].includes(key) && within !== "contours") return value * this.scale;
    if (value?.constructor !== Object) return value;
    return Object.fromEntries(Object.entries(value).map(([k, v]) => [k, this.apply(v, k, key)]));
  }

  width(text) {
    if (!this.widths.has(text)) {
      ruler.font = `600 ${this.text}px ${this.family}`;
      this.widths.set(text, ruler.measureText(text).width);
    }
    return this.widths.get(text);
  }

  // `head` is the share of what is kept that comes from the start.
  shorten(text, room, head = 0.5) {
    if (this.width(text) <= room) return text;
    for (let keep = Math.min(text.length - 1, 60); keep > 2; keep--) {
      const front = Math.round(keep * head);
      const short = `${text.slice(0, front)}…${text.slice(text.length - keep + front)}`;
      if (this.width(short) <= room) return short;
    }
    return "…";
  }

  // Cuts names wherever leaves the most of them different.
  shortenAll(texts, room) {
    const ways = [0.5, 1, 0].map((head) => texts.map((text) => this.shorten(text, room, head)));
    return ways.reduce((best, way) => (new Set(way).size > new Set(best).size ? way : best));
  }
}
