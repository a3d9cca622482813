// Shows the view that the query names. It knows no lesson and no mathematics.
import { Controls } from "./controls.js";
import { fromMarkup } from "./dom.js";
import { handleKey } from "./keys.js";
import { Presenter } from "./presenter.js";
import { savePicture } from "./save.js";
import { NO_SCENE, Stage } from "./stage.js";
import { parse, spell } from "./state.js";

export class Player {
  // `host` has `dark`, `live` (whether Python can be asked) and sync(), which hears of changes.
  constructor(parent, library, state, host) {
    Object.assign(this, { library, state, host, listeners: new AbortController() });
    this.root = parent.appendChild(fromMarkup(library.show.markup)[0]);
    this.controls = new Controls(this);
    this.stage = new Stage(this);
    this.presenter = new Presenter(this);
    this.root.onclick = ({ target }) => {
      const { action, value } = target.closest("[data-action]")?.dataset ?? {};
      this.actions[action]?.(value);
    };
    const options = { capture: true, signal: this.listeners.signal };
    addEventListener("keydown", (event) => handleKey(this, event), options);
    addEventListener("pointerdown", (event) => this.pressed(event), options);
    addEventListener(
      "pointercancel",
      ({ target }) => target.type === "range" && this.revert(),
      options,
    );
    addEventListener(
      "pointerup",
      ({ target }) => target.type === "range" && this.commit(),
      options,
    );
    for (const type of ["resize", "focus", "blur"])
      addEventListener(type, () => this.fit(), options);
  }

  actions = {
    click: (direction) => {
      if (this.presenter.slide) this.presenter.click(Number(direction));
      else this.mainSweep?.jump(this.mainSweep.index + Number(direction));
    },
    guide: () => this.actions.step(`${this.lastStep % this.library.show.slides.at(-1).step || 1}`),
    step: (step) => {
      this.actions.dialog();
      this.presenter.leave(this.library.show.slides.find((it) => `${it.step}` === step).query);
    },
    dialog: (name) => {
      for (const node of this.root.querySelectorAll("[role=dialog]")) {
        node.hidden = !node.hidden || node !== this.part(name);
      }
    },
    page: () => this.presenter.leave({ guide: "0" }),
    play: () => this.mainSweep?.playOrPause(),
    present: () => this.commit({ present: this.present ? null : (this.theme ?? "1") }),
    theme: () => {
      if (!this.present) return;
      this.theme = this.dark ? "light" : "dark";
      this.commit({ present: this.theme });
    },
    blank: () => this.root.classList.toggle("rl-blank"),
    save: (format) => savePicture(this, format),
  };

  part(name) {
    return this.root.querySelector(`.rl-${name}`);
  }

  get present() {
    return ["1", "light", "dark"].includes(this.state.query.present);
  }

  get dark() {
    return { light: false, dark: true }[this.state.query.present] ?? this.host.dark;
  }

  get mainSweep() {
    return this.stage.slider(this.view.sliders[0]);
  }

  valueOf(id) {
    return this.state.query[id] ?? this.view.values[id] ?? "";
  }

  canEdit(setting) {
    return setting in this.view.handles;
  }

  // A setting that is being changed. Defaults that depend on it are written out, so that they stay.
  hold(id, text) {
    const { effects, values } = this.view;
    // The view may be behind the query, and a change since then may have reset that other setting.
    const since = Object.keys(effects).filter((it) => this.valueOf(it) !== (values[it] ?? ""));
    const stays = (other) =>
      !(other in this.state.query) && since.every((it) => effects[it][other] !== null);
    const changes = Object.entries(effects[id] ?? {}).filter(
      ([other, to]) => to === null || stays(other),
    );
    this.state.hold({ ...Object.fromEntries(changes), [id]: text });
    this.changed(false);
    setTimeout(() => this.host.sync()); // After a click, the commit comes first and asks for it all.
  }

  commit(changes = {}) {
    this.state.move(changes);
    // A bare address is the guide's.
    const bare = Object.keys(this.state.query).every((id) => id === "lang");
    this.state.commit(bare && this.library.show.slides.length ? { guide: "0" } : {});
    this.changed();
  }

  // The browser took a touch on a slider for scrolling.
  revert() {
    this.state.query = this.state.written;
    this.commit();
  }

  changed(ask = true) {
    this.presenter.stopFilm();
    this.notify();
    if (ask) this.host.sync();
    this.render();
  }

  // A press that closes a menu does nothing else, and one on the page outside stops the picture,
  // so that a link or a download is of what is on screen.
  pressed({ target }) {
    this.dismissing = Boolean(document.querySelector("button[aria-expanded=true]"));
    if (!target.closest?.(".rl-popup")) this.controls.closeMenus();
    if (target.closest?.("[role=dialog], [data-action=dialog]") === null) this.actions.dialog();
    if (!this.root.contains(target) && target.closest?.("button, a, summary")) this.pause();
  }

  pause() {
    for (const sweep of this.stage.sweeps.values()) sweep.pause();
  }

  // `notice` names one of the standing messages, or is a text of its own.
  notify(notice = "") {
    const node = this.part("notice");
    node.textContent = node.dataset[notice] ?? notice;
  }

  // `interim` is a view that is on the way to the query's own.
  render(interim) {
    if (this.presenter.filming) return;
    const exact = this.library.view(this.state.query);
    const view = [exact, interim, this.view].find((it) => this.library.has(it));
    if (!view) return;
    const { root, present, dark } = this;
    const slide = view === exact ? this.presenter.slide : this.slide;
    // Another step, or a click back, ends a zoom and covers what a slider has uncovered.
    const afresh = slide?.step !== this.slide?.step || slide?.click < this.slide?.click;
    if (afresh) this.stage.forget();
    const look = [present, dark, view.layout, view.sliders, Object.keys(view.handles)].join();
    if (afresh || look !== this.look) this.sceneId = undefined;
    Object.assign(this, { view, look, slide, lastStep: slide?.step ?? this.lastStep });
    root.classList.toggle("rl-present", present);
    root.classList.toggle("rl-dark", dark);
    root.classList.toggle("rl-behind", view !== exact && view !== interim);
    document.body.classList.toggle("rl-presenting", present);
    this.part("failure").textContent = view.failure;
    this.showAppLink();
    this.presenter.show(view);
    this.controls.load(view.controls);
    this.controls.show();
    this.fit();
    if (view !== exact || !this.presenter.animate(view)) this.showScene(view.scene);
  }

  showAppLink() {
    const [address, search] = this.view.app.split("?");
    const moved = Object.entries(this.state.query).filter(([id]) => this.view.sliders.includes(id));
    const href = `${address}?${spell({ ...parse(search), ...Object.fromEntries(moved) })}`;
    Object.assign(this.part("app"), { hidden: !address, href });
  }

  showScene(id) {
    if (id === this.sceneId) return this.stage.refresh();
    this.stage.load(id ? this.library.scene(id) : NO_SCENE);
    this.sceneId = this.root.dataset.scene = id;
  }

  // In a page, the player takes the rest of the first screen.
  fit() {
    let top = this.root.getBoundingClientRect().top;
    for (let node = this.root; node; node = node.parentElement) top += node.scrollTop;
    if (!this.present) this.root.style.setProperty("--top", `${Math.round(top)}px`);
    const clicking = this.present || this.library.show.talk;
    this.part("unfocused").hidden = !clicking || window === window.top || document.hasFocus();
  }

  remove() {
    this.listeners.abort();
    this.presenter.stopFilm();
    this.stage.remove();
    this.root.remove();
    document.body.classList.remove("rl-presenting");
  }
}
