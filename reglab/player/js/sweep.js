// One sweep: its slider, its buttons and its typed value.
import { clamp, copyOf } from "./dom.js";
import { nearest } from "./swept.js";

const SPEEDS = [1, 2, 4, 0.25, 0.5];
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Sweep {
  constructor(stage, { name }) {
    Object.assign(this, { stage, player: stage.player, speed: 1, index: 0, frame: null });
    this.node = copyOf(stage.root, "sweep", name);
    [this.slider, this.typed] = this.node.querySelectorAll("input");
    const [toggle, previous, next, pace] = this.node.querySelectorAll("button");
    this.toggle = toggle;
    this.slider.oninput = () => this.choose(this.slider.valueAsNumber);
    this.slider.onchange = () => this.player.commit();
    this.typed.onchange = () => this.enter();
    this.typed.oninput = () => {
      this.pause();
      this.typed.setCustomValidity("");
    };
    this.typed.onfocus = () => this.typed.select();
    // Back on the slider, the clicker's keys work again.
    this.typed.onkeyup = ({ key }) =>
      key === "Enter" && this.typed.validity.valid && this.slider.focus();
    toggle.onclick = () => this.playOrPause();
    previous.onclick = () => this.jump(this.index - 1);
    next.onclick = () => this.jump(this.index + 1);
    pace.onclick = () => {
      this.speed = SPEEDS[(SPEEDS.indexOf(this.speed) + 1) % SPEEDS.length];
      pace.textContent = `${this.speed}×`.replace("0.25", "¼").replace("0.5", "½");
      pace.ariaLabel = pace.ariaLabel.replace(/[\d.]+×/, `${this.speed}×`);
    };
    this.showPlaying();
  }

  get count() {
    return this.spec.values.length;
  }

  get value() {
    return this.spec.values[this.index];
  }

  // The stretch of positions that the slider has been to, for slicing.
  get reached() {
    const passed = this.player.view.passed[this.spec.id] ?? [];
    const indices = [...this.visited, ...passed].map((value) => this.indexOf(value));
    return [Math.min(...indices), Math.max(...indices) + 1];
  }

  indexOf(value) {
    return nearest(this.spec.values, value);
  }

  load(spec) {
    this.spec = spec;
    this.slider.max = this.count - 1;
    const jumps = Object.entries(spec.jumps).map(([label, to]) => {
      const node = copyOf(this.stage.root, "jump", label);
      node.onclick = () => this.jump(this.indexOf(to));
      return node;
    });
    const row = this.node.querySelector(".rl-jumps");
    if (row.dataset.jumps !== JSON.stringify(spec.jumps)) row.replaceChildren(...jumps);
    row.dataset.jumps = JSON.stringify(spec.jumps);
  }

  setIndex(index) {
    this.index = clamp(index, 0, this.count - 1);
    const { value } = this;
    const [low, high] = this.visited ?? [value, value];
    this.visited = [Math.min(low, value), Math.max(high, value)];
    const tiny = value > 0 && value < 1e-3;
    const text = tiny || value >= 1e7 ? value.toExponential().replace("+", "") : String(value);
    this.slider.value = this.index;
    if (this.slider.ariaValueText === text) return; // leaves alone what is being typed
    this.slider.ariaValueText = this.typed.value = text;
    this.typed.setCustomValidity("");
    if (this.typed === document.activeElement) this.typed.select();
  }

  go(index) {
    this.setIndex(index);
    this.player.state.move({ [this.spec.id]: this.slider.ariaValueText });
    this.stage.show(this.spec.id);
  }

  choose(index) {
    this.stop();
    this.go(index);
  }

  jump(index) {
    this.choose(index);
    this.player.commit();
  }

  enter() {
    const text = this.typed.value.normalize("NFKC").trim().replace("−", "-");
    const value = text ? Number(text) : Number.NaN;
    const [low, high] = this.spec.limits;
    if (!(value >= low && value <= high)) {
      const [from, to] = [low, high].map((n) => (this.spec.exact ? n.toExponential() : n));
      this.typed.setCustomValidity(
        this.typed.dataset.fault.replace("{low}", from).replace("{high}", to),
      );
      return this.typed.reportValidity();
    }
    this.slider.ariaValueText = null;
    // Python solves at this very value. Until then the slider shows the nearest one.
    if (this.spec.exact && this.player.host.live)
      this.player.commit({ [this.spec.id]: `${value}` });
    else this.jump(this.indexOf(value));
  }

  playOrPause() {
    if (this.frame) return this.pause();
    if (this.index === this.count - 1) this.go(0);
    this.play(this.spec.values.at(-1));
  }

  // `goal` is a value, since the Scene may change on the way. `last` is committed on arrival.
  play(goal, leastSeconds = 0, last = {}) {
    this.stop();
    const rate = Math.min(
      this.spec.rate,
      Math.abs(this.indexOf(goal) - this.index) / leastSeconds || 1,
    );
    let [before, owed] = [performance.now(), 0];
    const tick = (now) => {
      owed += (clamp(now - before, 0, 100) / 1000) * rate * this.speed;
      before = now;
      const left = this.indexOf(goal) - this.index;
      const stride = Math.min(Math.floor(owed), Math.abs(left));
      owed -= stride;
      if (stride) this.go(this.index + Math.sign(left) * stride);
      this.frame = requestAnimationFrame(tick);
      if (stride < Math.abs(left)) return;
      this.stop();
      this.player.commit(last);
    };
    this.frame = requestAnimationFrame(tick);
    this.showPlaying();
  }

  pause() {
    if (!this.frame) return;
    this.stop();
    this.player.commit();
  }

  stop() {
    if (!this.frame) return;
    cancelAnimationFrame(this.frame);
    this.frame = null;
    this.showPlaying();
  }

  showPlaying() {
    const { dataset, classList } = this.toggle;
    this.toggle.ariaLabel = this.toggle.title = this.frame ? dataset.pause : dataset.play;
    classList.toggle("rl-playing", Boolean(this.frame));
  }

  remove() {
    this.stop();
    this.node.remove();
  }
}
