// Plays a show: one slide for a lesson, many for a talk. It knows no lesson and no mathematics.
import { button, clamp, html, icon } from "./dom.js";
import { handleKey, keyList } from "./keys.js";
import { savePicture } from "./save.js";
import { Stage } from "./stage.js";
import { parseScene } from "./swept.js";

export class Player {
  // `host.report(place)` hears where the player is; `host.edit(edit)` hears a dragged handle.
  constructor(parent, host) {
    Object.assign(this, { host, scenes: new Map(), listeners: new AbortController() });
    this.stage = new Stage({ onRelease: () => this.report(), onEdit: (edit) => host.edit(edit) });
    this.headline = html("h2", { class: "rl-headline" });
    this.formula = html("div", { class: "rl-formula" });
    this.question = html("p", { class: "rl-question", "aria-live": "polite" });
    this.counter = html("span", { class: "rl-counter" });
    this.help = keyList();
    this.projector = button("Projector mode", "Projector", () => this.togglePresent());
    const clicks = html(
      "span",
      { class: "rl-clicks" },
      button("Previous click", icon("back"), () => this.click(-1)),
      this.counter,
      button("Next click", icon("forward"), () => this.click(1)),
      button("List the keys", "?", () => this.help.showPopover()),
    );
    const save = (type) =>
      button(`Save as ${type}`, type, () => savePicture(this.stage, type.toLowerCase()));
    const tools = html(
      "div",
      { class: "rl-tools" },
      clicks,
      save("SVG"),
      save("PNG"),
      this.projector,
    );
    const { grid, readouts, controls } = this.stage;
    const header = html("div", { class: "rl-header" }, this.headline, this.formula, this.question);
    const bar = html("div", { class: "rl-bar" }, controls, tools);
    this.root = parent.appendChild(
      html("div", { class: "rl" }, header, grid, readouts, bar, this.help),
    );
    const { signal } = this.listeners;
    addEventListener("keydown", (event) => handleKey(this, event), { capture: true, signal });
    addEventListener("resize", () => this.fit(), { signal });
  }

  get slide() {
    return this.show.slides[this.at];
  }

  // The player keeps its own place until the show's revision changes.
  update(show, dark) {
    const moved = show.revision !== this.show?.revision;
    Object.assign(this, { show, dark });
    for (const id of this.scenes.keys()) if (!(id in show.scenes)) this.scenes.delete(id);
    for (const [id, json] of Object.entries(show.scenes)) {
      if (!this.scenes.has(id)) this.scenes.set(id, { json });
    }
    this.stage.editable = show.editable;
    if (moved) {
      this.present = show.place.present;
      this.open(show.place.at, show.place.shown, show.place.position);
    } else this.render();
  }

  open(at, shown, position = {}) {
    this.stage.stop();
    this.at = clamp(at, 0, this.show.slides.length - 1);
    this.shown = shown && this.slide.reveals;
    const played =
      this.shown && this.slide.play ? { [this.slide.play.id]: this.slide.play.to } : {};
    this.stage.position = { ...this.slide.position, ...played, ...position };
    this.rendered = null;
    this.render();
  }

  render() {
    const { root, slide, show } = this;
    const entry = this.scenes.get(slide.scene);
    const dark = this.dark !== Boolean(this.present && this.inverted);
    const state = [slide.scene, this.present, dark].join();
    if (!entry || state === this.rendered) return; // a missing Scene is on its way
    this.rendered = state;
    entry.scene ??= parseScene(entry.json);
    root.classList.toggle("rl-present", this.present);
    document.body.classList.toggle("rl-presenting", this.present);
    root.classList.toggle("rl-talk", show.talk);
    root.classList.toggle("rl-dark", dark);
    this.projector.textContent = this.present ? "Exit" : "Projector";
    this.projector.ariaLabel = this.present ? "Exit projector mode" : "Projector mode";
    this.projector.title = this.projector.ariaLabel;
    this.headline.textContent = slide.headline;
    this.formula.innerHTML = entry.scene.formula; // MathML from the lesson's source, never a user's
    this.counter.textContent = `${this.at + 1}/${show.slides.length}`;
    this.showQuestion();
    this.fit();
    this.stage.load(entry.scene);
    root.dataset.scene = slide.scene;
  }

  // Both lines are always laid out, so that revealing the answer does not move the picture.
  showQuestion() {
    const { question, answer } = this.slide;
    const line = (text, kind, visible) =>
      html("span", { class: kind, style: visible ? "" : "visibility: hidden" }, text);
    const answered = this.shown && Boolean(answer);
    this.question.hidden = !question && !answer;
    this.question.replaceChildren(
      line(question, "rl-ask", !answered),
      line(answer, "rl-answer", answered),
    );
  }

  // In a page, the player takes the rest of the first screen.
  fit() {
    let top = this.root.getBoundingClientRect().top;
    for (let node = this.root; node; node = node.parentElement) top += node.scrollTop;
    if (!this.present) this.root.style.setProperty("--top", `${Math.round(top)}px`);
  }

  click(direction) {
    const next = this.at + direction;
    if (!this.show.talk) return this.mainSweep().jump(this.mainSweep().index + direction);
    if (direction > 0 && this.slide.reveals && !this.shown) this.reveal();
    else if (direction < 0 && this.shown) this.open(this.at, false);
    else if (this.show.slides[next]) this.open(next, direction < 0);
    this.report(true);
  }

  reveal() {
    const { play } = this.slide;
    if (!this.rendered) return this.open(this.at, true);
    this.shown = true;
    this.showQuestion();
    if (play) this.stage.sweeps.get(play.id).glide(play.to);
  }

  mainSweep() {
    return this.stage.sweeps.get(this.stage.scene.sweeps[0].id);
  }

  togglePresent() {
    this.present = !this.present;
    this.render();
    this.report(true);
  }

  toggleTheme() {
    this.inverted = !this.inverted;
    this.render();
  }

  report(urgent = false) {
    const { at, shown, present, stage } = this;
    const position = { ...stage.position };
    // A reload in the middle of a reveal lands at its end.
    const { play } = this.slide;
    if (play && stage.sweeps.get(play.id)?.frame) delete position[play.id];
    this.host.report({ at, shown, present, position }, urgent);
  }

  remove() {
    this.listeners.abort();
    this.stage.remove();
    this.root.remove();
    document.body.classList.remove("rl-presenting");
  }
}
