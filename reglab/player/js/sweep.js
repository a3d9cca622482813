// One sweep axis: its slider, its buttons and its typed value.
import { button, clamp, html, icon } from "./dom.js";
import { nearest } from "./swept.js";

const SPEEDS = [1, 2, 4, 0.25, 0.5];
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Sweep {
  constructor(stage, { name }) {
    Object.assign(this, { stage, name, speed: 1, index: 0, frame: null });
    this.slider = html("input", { type: "range", min: 0, step: 1, "aria-label": name });
    this.slider.oninput = () => this.choose(this.slider.valueAsNumber);
    this.slider.onpointerdown = () => this.hold();
    this.slider.onchange = () => stage.onRelease();
    this.typed = html("input", { type: "text", "aria-label": `Type an exact ${name}` });
    this.typed.onchange = () => this.enter();
    this.typed.oninput = () => this.typed.setCustomValidity("");
    // Back on the slider, the clicker's keys work again.
    this.typed.onkeyup = ({ key }) =>
      key === "Enter" && this.typed.validity.valid && this.slider.focus();
    this.typed.onfocus = () => {
      this.pause();
      this.typed.select();
    };
    this.toggle = button("", "", () => this.playOrPause());
    this.toggle.className = "rl-play";
    const pace = button(`Speed of ${name}: 1×`, "1×", () => {
      this.speed = SPEEDS[(SPEEDS.indexOf(this.speed) + 1) % SPEEDS.length];
      pace.textContent = `${this.speed}×`.replace("0.25", "¼").replace("0.5", "½");
      pace.ariaLabel = pace.title = `Speed of ${name}: ${this.speed}×`;
    });
    this.jumps = html("span", { class: "rl-jumps" });
    this.node = html(
      "div",
      { class: "rl-sweep" },
      this.toggle,
      html("span", { class: "rl-name", "aria-hidden": true }, name),
      button(`Previous ${name}`, icon("back"), () => this.jump(this.index - 1)),
      this.slider,
      button(`Next ${name}`, icon("forward"), () => this.jump(this.index + 1)),
      this.typed,
      pace,
      this.jumps,
    );
    this.showPlaying();
  }

  get count() {
    return this.spec.values.length;
  }

  indexOf(value) {
    return nearest(this.spec.values, value);
  }

  load(spec, value) {
    this.spec = spec;
    this.slider.max = this.count - 1;
    const jump = ([label, to]) =>
      button(`Jump to ${label}`, label, () => this.jump(this.indexOf(to)));
    this.jumps.replaceChildren(...Object.entries(spec.jumps).map(jump));
    this.setIndex(this.indexOf(value ?? spec.start));
  }

  setIndex(index) {
    this.index = clamp(index, 0, this.count - 1);
    const value = this.spec.values[this.index];
    const tiny = value > 0 && value < 1e-3;
    const text = tiny || value >= 1e7 ? value.toExponential().replace("+", "") : String(value);
    this.slider.value = this.index;
    this.slider.ariaValueText = text;
    this.typed.value = text;
    this.typed.setCustomValidity("");
  }

  go(index) {
    this.setIndex(index);
    this.stage.onMove(this.spec.id, this.spec.values[this.index]);
  }

  choose(index) {
    this.stop();
    this.go(index);
  }

  jump(index) {
    this.choose(index);
    this.stage.onRelease();
  }

  // Nothing goes to the server until the hand lets go.
  hold() {
    this.stop();
    this.stage.holding = true;
    const released = new AbortController();
    const release = () => {
      released.abort();
      this.stage.holding = false;
      this.stage.onRelease();
    };
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, release, { signal: released.signal });
    }
  }

  enter() {
    const text = this.typed.value.trim().replace("−", "-");
    const value = text ? Number(text) : Number.NaN;
    const [low, high] = this.spec.limits;
    if (!(value >= low && value <= high)) {
      const [from, to] = [low, high].map((n) => (this.spec.exact ? n.toExponential() : n));
      this.typed.setCustomValidity(
        `${this.name} must be a number from ${from} to ${to}, like 2.5.`,
      );
      this.typed.reportValidity();
    } else if (this.spec.exact && this.stage.editable && !this.spec.values.includes(value)) {
      // Python solves at this very value; the picture waits for it.
      this.stage.position[this.spec.id] = value;
      this.stage.onRelease();
    } else this.jump(this.indexOf(value));
  }

  playOrPause() {
    if (this.frame) return this.pause();
    if (this.index === this.count - 1) this.go(0);
    this.play(this.count - 1);
  }

  // An animation that nobody asked for by name gives way to reduced motion.
  glide(value) {
    const target = this.indexOf(value);
    if (reducedMotion.matches) this.jump(target);
    else this.play(target, 2.5);
  }

  play(target, leastSeconds = 0) {
    this.stop();
    const distance = Math.abs(target - this.index);
    const rate = Math.min(this.spec.rate, distance / leastSeconds || 1);
    let [last, owed] = [performance.now(), 0];
    const tick = (now) => {
      owed += (clamp(now - last, 0, 100) / 1000) * rate * this.speed;
      last = now;
      const left = this.indexOf(goal) - this.index;
      const stride = Math.min(Math.floor(owed), Math.abs(left));
      owed -= stride;
      if (stride) this.go(this.index + Math.sign(left) * stride);
      if (stride === Math.abs(left)) this.pause();
      else this.frame = requestAnimationFrame(tick);
    };
    const goal = this.spec.values[target]; // a value, as the Scene may change mid-run
    this.frame = requestAnimationFrame(tick);
    this.showPlaying();
  }

  pause() {
    if (!this.frame) return;
    this.stop();
    this.stage.onRelease();
  }

  stop() {
    if (!this.frame) return;
    cancelAnimationFrame(this.frame);
    this.frame = null;
    this.showPlaying();
  }

  showPlaying() {
    this.toggle.replaceChildren(icon(this.frame ? "pause" : "play"));
    this.toggle.ariaLabel = this.toggle.title = `${this.frame ? "Pause" : "Play"} ${this.name}`;
  }

  remove() {
    this.stop();
    this.node.remove();
  }
}
