// Shows one Scene: panels, readouts and sweeps, at a position.
import { clamp, html } from "./dom.js";
import { Look } from "./look.js";
import { Panel } from "./panel.js";
import { Sweep } from "./sweep.js";
import { LiveText } from "./swept.js";

export class Stage {
  constructor({ onRelease, onEdit }) {
    Object.assign(this, { onRelease, onEdit, panels: [], sweeps: new Map(), position: {} });
    this.viewpoint = { around: -0.45, above: 0.42 };
    this.grid = html("div", { class: "rl-grid" });
    this.readouts = html("div", { class: "rl-readouts" });
    this.controls = html("div", { class: "rl-sweeps" });
    this.observer = new ResizeObserver(() => this.drawIfResized());
    this.observer.observe(this.grid);
  }

  get at() {
    return Object.fromEntries(this.sweeps);
  }

  load(scene) {
    this.scene = scene;
    for (const panel of this.panels.splice(scene.panels.length)) panel.remove();
    scene.panels.forEach((spec, i) => {
      if (!this.panels[i]) {
        this.panels[i] = new Panel(this);
        this.grid.append(this.panels[i].node);
      }
      this.panels[i].load(spec, "abcdefghi"[i]);
    });
    this.grid.style.setProperty("--template", scene.grid);
    this.loadSweeps(scene.sweeps);
    this.texts = scene.readouts.map((parts) => new LiveText(parts));
    if (scene.note.length) this.texts.push(new LiveText(scene.note, { class: "rl-note" }));
    this.readouts.replaceChildren(...this.texts.map((text) => text.node));
    this.draw();
  }

  // Sweeps outlive the Scene, so that focus, a held slider and playback carry on.
  loadSweeps(specs) {
    for (const [id, sweep] of this.sweeps) {
      if (specs.some((spec) => spec.id === id)) continue;
      sweep.remove();
      this.sweeps.delete(id);
    }
    specs.forEach((spec, i) => {
      if (!this.sweeps.has(spec.id)) {
        this.sweeps.set(spec.id, new Sweep(this, spec));
        this.controls.insertBefore(
          this.sweeps.get(spec.id).node,
          this.controls.children[i] ?? null,
        );
      }
      this.sweeps.get(spec.id).load(spec, this.position[spec.id]);
    });
  }

  drawIfResized() {
    if (this.scene && String(this.gridSize()) !== this.drawnSize) this.draw();
  }

  gridSize() {
    return [this.grid.clientWidth, this.grid.clientHeight];
  }

  draw() {
    if (!this.grid.clientWidth) return;
    for (const text of [...this.texts, ...this.panels.map((p) => p.title)]) text.showLongest();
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
    this.drawnSize = String(this.gridSize());
    this.panels.forEach((panel, i) => void panel.draw(look, sizes[i]));
    this.show();
  }

  show(moved) {
    const { at } = this;
    for (const panel of this.panels) panel.show(at, moved);
    for (const text of this.texts) text.show(at);
  }

  // Surfaces side by side share one point of view.
  turn(right, down) {
    this.viewpoint.around += right / 100;
    this.viewpoint.above = clamp(this.viewpoint.above + down / 100, 0, Math.PI / 2);
    this.show();
  }

  onMove(id, value) {
    this.position[id] = value;
    this.show([id]);
  }

  stop() {
    for (const sweep of this.sweeps.values()) sweep.stop();
  }

  remove() {
    this.stop();
    this.observer.disconnect();
    for (const panel of this.panels) panel.remove();
  }
}
