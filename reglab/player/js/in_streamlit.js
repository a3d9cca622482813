// Hosts the player in a Streamlit component, and keeps the traffic to Python small.
import { html } from "./dom.js";
import { Player } from "./player.js";

const SETTLE_MS = 180; // a run of key presses becomes one report
const EDIT_PATIENCE_MS = 3000;
const hosts = new WeakMap();

function readShow(bytes) {
  const [head, ...scenes] = new TextDecoder().decode(bytes).split("\n");
  const show = JSON.parse(head);
  for (const id of show.order) show.scenes[id] = scenes.shift();
  return show;
}

class StreamlitHost {
  constructor(parent) {
    this.parent = parent;
    this.waitingEdits = new Map();
    this.listeners = new AbortController();
    // A link is to a still picture.
    const pauseToShare = ({ target }) => {
      if (!target.closest?.(".st-key-share")) return;
      for (const sweep of this.player?.stage.sweeps.values() ?? []) sweep.pause();
    };
    addEventListener("click", pauseToShare, { capture: true, signal: this.listeners.signal });
    // Controls arrive after the picture, and may take more or fewer rows than before.
    this.pageWatcher = new ResizeObserver(() => requestAnimationFrame(() => this.player?.fit()));
    this.pageWatcher.observe(parent.closest(".st-key-body"));
  }

  async update(data, setStateValue) {
    Object.assign(this, { show: data, setStateValue });
    if (!(await this.plotlyReady()) || this.show !== data) return;
    this.player ??= new Player(this.parent, this);
    if (data.revision !== this.player.show?.revision) {
      clearTimeout(this.reportTimer);
      this.place = null;
    }
    this.player.update(data, getComputedStyle(this.parent).colorScheme === "dark");
    if (data.answered === this.editId) this.sendEdits();
  }

  // A hidden st.plotly_chart brings Streamlit's own plotly.js, so nothing loads twice or from afar.
  async plotlyReady() {
    if (window.Plotly) return true;
    this.notice ??= this.parent.appendChild(
      html("p", { class: "rl-wait" }, "Loading the picture…"),
    );
    while (!window.Plotly && !this.listeners.signal.aborted)
      await new Promise((done) => setTimeout(done, 10));
    this.notice.remove();
    return !this.listeners.signal.aborted;
  }

  report(place, urgent) {
    this.place = place;
    clearTimeout(this.reportTimer);
    if (urgent) this.send();
    else this.reportTimer = setTimeout(() => this.player.stage.holding || this.send(), SETTLE_MS);
  }

  // One edit is in flight at a time; later ones overwrite each other while they wait.
  edit(edit) {
    this.waitingEdits.set(edit.index, edit);
    if (!this.editId) this.sendEdits();
  }

  sendEdits() {
    clearTimeout(this.editTimer);
    this.editId = this.waitingEdits.size ? Math.random() : undefined;
    if (!this.editId) return;
    this.setStateValue("edits", { id: this.editId, edits: [...this.waitingEdits.values()] });
    this.waitingEdits.clear();
    this.editTimer = setTimeout(() => this.sendEdits(), EDIT_PATIENCE_MS);
  }

  send() {
    this.setStateValue("place", { ...this.place, revision: this.show.revision });
  }

  remove() {
    this.listeners.abort();
    this.pageWatcher.disconnect();
    clearTimeout(this.reportTimer);
    clearTimeout(this.editTimer);
    this.player?.remove();
    hosts.delete(this.parent);
  }
}

export default function mount(component) {
  const parent = component.parentElement;
  if (!hosts.has(parent)) hosts.set(parent, new StreamlitHost(parent));
  const host = hosts.get(parent);
  host.update(readShow(component.data), component.setStateValue);
  return () => host.remove();
}
