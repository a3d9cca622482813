// What Python has sent of one show: the view for each query, and the Scenes that views name.
import { parse, sorted } from "./state.js";
import { parseScene } from "./swept.js";

const SPARE_VIEWS = 8; // kept besides the slides', so that Back needs no server
const LOCAL = ["present", "angle", "lang", "talk", "course", "guide", "at", "shown"];

export class Library {
  constructor(show) {
    Object.assign(this, { show, views: new Map(), scenes: new Map() });
  }

  slideOf(query) {
    const { place, slides } = this.show;
    const click = query.shown ?? "0";
    return slides.find((it) => it.query[place] === query[place] && `${it.click}` === click);
  }

  // A view serves every position of its sweeps.
  keyOf(query) {
    const slide = this.slideOf(query);
    const local = [...LOCAL, ...(slide ?? this.show).sweeps];
    const settings = Object.entries(query).filter(([id]) => !local.includes(id));
    return `${this.show.slides.indexOf(slide)} ${sorted(Object.fromEntries(settings))}`;
  }

  view(query) {
    return this.views.get(this.keyOf(query));
  }

  has(view) {
    return Boolean(view) && view.scenes.every((id) => this.scenes.has(id));
  }

  scene(id) {
    if (typeof this.scenes.get(id) === "string")
      this.scenes.set(id, parseScene(this.scenes.get(id)));
    return this.scenes.get(id);
  }

  add(views, scenes) {
    for (const [id, json] of Object.entries(scenes)) this.scenes.set(id, json);
    for (const [text, view] of Object.entries(views)) {
      this.views.delete(this.keyOf(parse(text)));
      this.views.set(this.keyOf(parse(text)), view);
    }
  }

  // `inUse` are Scenes to keep whatever becomes of their views.
  prune(inUse) {
    const slides = this.show.slides.map((slide) => this.keyOf(slide.query));
    const spare = [...this.views.keys()].filter((key) => !slides.includes(key));
    for (const key of spare.slice(0, -SPARE_VIEWS)) this.views.delete(key);
    const named = new Set([...inUse, ...[...this.views.values()].flatMap((view) => view.scenes)]);
    for (const id of this.scenes.keys()) if (!named.has(id)) this.scenes.delete(id);
  }

  // All of a talk, those to come first. Of a guide, which a whole class opens at once, the next few.
  unfetched(query) {
    const { slides, talk } = this.show;
    const at = slides.indexOf(this.slideOf(query));
    const around = at < 0 ? [] : [...slides.slice(at), ...slides.slice(0, at)];
    const ahead = talk ? around : around.slice(0, 3);
    return ahead.filter((slide) => !this.has(this.view(slide.query)));
  }
}
