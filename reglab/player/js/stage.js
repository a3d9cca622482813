// Shows one Scene: panels, readouts and sweeps, at the position that the query names.
import { clamp, setMarkup } from "./dom.js";
import { Look } from "./look.js";
import { Panel } from "./panel.js";
import { Sweep } from "./sweep.js";
import { LiveText } from "./swept.js";

const USUAL_ANGLE = [-26, 24];
export const NO_SCENE = { panels: [], sweeps: [], readouts: [], note: [], check: [], formula: "" };

export class Stage {
  constructor(player) {
    Object.assign(this, { player, root: player.root, panels: [], sweeps: new Map() });
    for (const name of ["grid", "readouts", "check"]) this[name] = player.part(name);
    this.resizes = new ResizeObserver(
      () => this.scene && this.drawnSize !== this.size && this.draw(),
    );
    this.resizes.observe(this.grid);
    this.sights = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries)
        this.panels.find((panel) => panel.node === target)?.setOffScreen(!isIntersecting);
    });
  }

  get at() {
    return Object.fromEntries(this.sweeps);
  }

  get angle() {
    const angle = this.player.valueOf("angle").split("_").map(Number);
    return angle.length === 2 && angle.every(Number.isFinite) ? angle : USUAL_ANGLE;
  }

  get size() {
    return `${this.root.clientWidth} ${this.grid.clientWidth} ${this.grid.clientHeight}`;
  }

  // The sweep of this id, if the user may move it.
  slider(id) {
    return this.sweeps.get(id)?.node.hidden ? null : this.sweeps.get(id);
  }

  load(scene) {
    this.scene = scene;
    this.loadSweeps(scene.sweeps);
    for (const panel of this.panels.splice(scene.panels.length)) panel.remove();
    scene.panels.forEach((spec, i) => {
      this.panels[i] ??= new Panel(this);
      const { node } = this.panels[i];
      if (!node.isConnected) this.sights.observe(this.grid.appendChild(node));
      this.panels[i].load(spec, "abcdefghi"[i]);
    });
    this.grid.style.setProperty("--template", scene.grid);
    const readouts = scene.readouts.map((parts) => new LiveText(parts));
    if (scene.note.length) readouts.push(new LiveText(scene.note, { class: "rl-note" }));
    this.texts = [...readouts, new LiveText(scene.check)];
    this.readouts.replaceChildren(...readouts.map((text) => text.node));
    this.check.replaceChildren(this.texts.at(-1).node);
    this.check.hidden = !scene.check.length;
    for (const node of this.root.querySelectorAll(".rl-formula")) setMarkup(node, scene.formula);
    this.follow();
    this.draw();
  }

  // Sweeps outlive the Scene, so that focus, a held slider and playback carry on.
  loadSweeps(specs) {
    const row = this.player.part("sweeps");
    for (const [id, sweep] of this.sweeps) {
      if (specs.some((spec) => spec.id === id)) continue;
      sweep.remove();
      this.sweeps.delete(id);
    }
    specs.forEach((spec, i) => {
      if (!this.sweeps.has(spec.id)) {
        this.sweeps.set(spec.id, new Sweep(this, spec));
        row.insertBefore(this.sweeps.get(spec.id).node, row.children[i] ?? null);
      }
      this.sweeps.get(spec.id).load(spec);
      this.sweeps.get(spec.id).node.hidden = !this.player.view.sliders.includes(spec.id);
    });
  }

  // Sets each sweep from the query, and returns those that this moved.
  follow() {
    const moved = [...this.sweeps].filter(([id, sweep]) => {
      const [before, value] = [sweep.index, Number.parseFloat(this.player.valueOf(id))];
      sweep.setIndex(sweep.indexOf(Number.isFinite(value) ? value : sweep.spec.start));
      return sweep.index !== before;
    });
    return moved.map(([id]) => id);
  }

  refresh() {
    for (const id of this.follow()) this.show(id);
    if (this.shownAngle !== String(this.angle)) this.show();
    for (const panel of this.panels) panel.showHandles();
  }

  draw() {
    if (!this.root.clientWidth) return;
    const texts = [...this.texts, ...this.panels.map((panel) => panel.title)];
    for (const text of texts) text.showLongest();
    const rows = [this.readouts, ...this.panels.map((panel) => panel.caption)];
    for (const row of rows) row.style.height = "";
    const boxes = rows.map((row) => row.getBoundingClientRect());
    // Captions side by side take one height, so that their pictures line up.
    rows.forEach((row, i) => {
      const beside = boxes.filter((box) => Math.abs(box.top - boxes[i].top) < 1);
      row.style.height = `${Math.max(...beside.map((box) => box.height))}px`;
    });
    const look = new Look(this.grid);
    const sizes = this.panels.map(({ box }) => [box.clientWidth, Math.max(box.clientHeight, 60)]);
    Object.assign(this, { drawnSize: this.size, shownAngle: String(this.angle) });
    for (const text of texts) text.show(this.at);
    this.panels.forEach((panel, i) => void panel.draw(look, sizes[i]));
    this.player.controls.showLimit();
  }

  show(moved) {
    if (!moved) this.shownAngle = String(this.angle);
    for (const panel of this.panels) panel.moved.add(moved);
    this.panels[0]?.show();
    this.catchUp();
    for (const text of this.texts) text.show(this.at);
    this.player.controls.showLimit();
  }

  // All panels in one screen refresh would hold the hand back, so after the first they take turns.
  catchUp() {
    const behind = this.panels.filter((panel) => panel.isBehind);
    this.grid.ariaBusy = behind.length ? "true" : null;
    if (!behind.length) return;
    this.turnFrame ??= requestAnimationFrame(() => {
      this.turnFrame = null;
      const waiting = this.panels.filter((panel) => panel.isBehind);
      waiting.sort((a, b) => a.shownAt - b.shownAt)[0]?.show();
      this.catchUp();
    });
  }

  // Surfaces side by side share one point of view.
  turn(right, down) {
    const [around, above] = this.angle;
    const angle = [(around + right * 0.6) % 360, clamp(above + down * 0.6, 0, 90)];
    this.player.state.move({ angle: angle.map((degrees) => +degrees.toFixed(1)).join("_") });
    this.show();
  }

  forget() {
    for (const sweep of this.sweeps.values()) sweep.visited = null;
    for (const panel of this.panels) Object.assign(panel, { tool: "", ranges: null });
  }

  get playing() {
    return [...this.sweeps.values()].some((sweep) => sweep.frame);
  }

  stop() {
    for (const sweep of this.sweeps.values()) sweep.stop();
  }

  remove() {
    this.stop();
    this.resizes.disconnect();
    this.sights.disconnect();
    for (const panel of this.panels) panel.remove();
  }
}
