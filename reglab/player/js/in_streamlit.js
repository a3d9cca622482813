// Hosts the player in the app. The browser holds the query, and asks until Python has answered it.
// So a lost message, a restarted server and the Back button all end the same way.
import { html } from "./dom.js";
import { Library } from "./library.js";
import { Player } from "./player.js";
import { parse, State, sorted, spell } from "./state.js";

const PATIENCE_MS = 3000;
const isEmbedding = ([id]) => id.startsWith("embed");
const inAddress = () => [...new URLSearchParams(location.search)];

class AppHost {
  live = true;
  left = new Map(); // the query that each page was left at
  carried = {};

  constructor() {
    this.path = location.pathname;
    this.state = new State({
      read: () => spell(inAddress().filter((entry) => !isEmbedding(entry))),
      write: (text, push) => this.write(text, push),
    });
    this.state.watchKeys();
    addEventListener("popstate", () => this.traverse());
    // Streamlit offers no event for its connection.
    const app = document.querySelector("[data-test-connection-state]");
    this.app = app;
    const watcher = new MutationObserver(() =>
      this.connect(app.dataset.testConnectionState === "CONNECTED"),
    );
    if (app) watcher.observe(app, { attributeFilter: ["data-test-connection-state"] });
    // Its dialog about a lost connection would lock the page, which can go on without the server.
    const dismiss = () =>
      document.querySelector("[data-testid=stDialog] [aria-label=Close]")?.click();
    this.dialogs = new MutationObserver(() => this.player && dismiss());
  }

  write(text, push) {
    if (location.pathname !== this.path) return;
    const search = [text, spell(inAddress().filter(isEmbedding))].filter(Boolean).join("&");
    const queryParams = search && `?${search}`;
    history[push ? "pushState" : "replaceState"]({ seen: true }, "", this.path + queryParams);
    // Community Cloud shows the app in a frame, and copies this to its own address.
    const message = { stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams };
    if (parent !== window) parent.postMessage(message, "/");
  }

  traverse() {
    if (location.pathname !== this.path) return; // that page's reply is on its way
    this.state.load();
    this.answered = null;
    this.player?.stage.stop();
    if (this.player) this.player.changed();
    else this.sync();
  }

  // Coming by a menu, the visitor finds a page as they left it, with the data that they carry.
  arrive(reply) {
    const { lang = null } = this.state.query;
    Object.assign(this, {
      path: location.pathname,
      page: reply.page,
      flying: null,
      answered: null,
    });
    this.state.load();
    const { query } = this.state;
    if (history.state?.seen || Object.keys(query).length) return this.state.amend({});
    const last = this.left.get(reply.page) ?? {};
    const data = reply.carried.map((id) => [id, this.carried[id] ?? null]);
    const inGuide = Number(last.guide) && data.every(([, text]) => text === null);
    const settings = Number(last.guide) ? {} : last;
    this.state.amend({ ...(inGuide ? last : { ...settings, ...Object.fromEntries(data) }), lang });
  }

  connect(online) {
    Object.assign(this, { live: online, flying: null, answered: null });
    document.body.classList.toggle("rl-offline", !online);
    if (online) this.dialogs.disconnect();
    else this.dialogs.observe(document.body, { childList: true, subtree: true });
    this.sync();
  }

  receive(node, reply, scenes) {
    if (reply.page !== this.page || location.pathname !== this.path) this.arrive(reply);
    const { state } = this;
    const asked = parse(reply.asked);
    if (reply.show && reply.show.id !== this.library?.show.id)
      this.library = new Library(reply.show);
    if (
      this.player &&
      (this.player.library.show.id !== reply.shows || !node.contains(this.player.root))
    )
      this.close();
    const ours = reply.id === this.flying;
    const known = !reply.shows || reply.shows === this.library?.show.id;
    if (ours) this.flying = null;
    const current = known && sorted(asked) === sorted(state.asked);
    if (known)
      Object.assign(this, { answered: sorted(asked), still: reply.still, carries: reply.carried });
    else this.answered = null;
    if (current && !state.holding) state[reply.push ? "commit" : "amend"](reply.changes);
    this.dark = getComputedStyle(node).colorScheme === "dark";
    const page = document.documentElement;
    if (page.lang !== reply.language) page.lang = reply.language; // Setting it restyles everything.
    if (known && reply.shows)
      this.library.add(reply.still ? {} : { ...reply.ahead, [reply.query]: reply.view }, scenes);
    this.sync();
    if (known && reply.shows) this.display(node, reply, ours, current);
  }

  async display(node, reply, ours, current) {
    const { library, state } = this;
    await this.loadPlotly(node, reply);
    if (library !== this.library || !node.isConnected) return;
    if (!this.player) {
      this.player = new Player(node, library, state, this);
      this.pageWatcher = new ResizeObserver(() => requestAnimationFrame(() => this.player?.fit()));
      this.pageWatcher.observe(node.closest(".st-key-body"));
    }
    const sameSlide = library.slideOf(parse(reply.asked)) === library.slideOf(state.query);
    this.player.render((current || (ours && sameSlide)) && reply.view);
    if (current && reply.notice) this.player.notify(reply.notice);
    if (!this.flying) library.prune(this.player.view?.scenes ?? []);
    this.sync(); // With the picture up, the slides to come can be fetched.
  }

  loadPlotly(node, { plotly, waiting }) {
    if (!globalThis.Plotly) node.dataset.waiting = waiting;
    this.plotly ??= new Promise((resolve) => {
      const load = () => {
        const script = html("script", { src: plotly });
        Object.assign(script, { onload: resolve, onerror: () => setTimeout(load, 2000) });
        document.head.append(script);
      };
      load();
    });
    return this.plotly.then(() => delete node.dataset.waiting);
  }

  // One request is in flight at a time. Whatever changes meanwhile goes in the next.
  sync() {
    const { state, library, player } = this;
    const text = sorted(state.asked);
    const still = state.holding && !player?.stage.playing;
    const settled = text === this.answered && (still || !this.still);
    document.body.classList.toggle("rl-unsettled", !settled);
    if (!this.page || location.pathname !== this.path) return;
    this.left.set(this.page, { ...state.written, present: null });
    const own = Number(state.written.guide) ? [] : (this.carries ?? []);
    for (const id of own) this.carried[id] = state.written[id];
    const ahead = player && settled && !still ? library.unfetched(state.query).slice(0, 1) : [];
    document.body.classList.toggle("rl-fetched", Boolean(player) && settled && !ahead.length);
    if (this.flying || !this.live || (settled && !ahead.length)) return;
    this.flying = Math.random();
    this.watch(this.flying);
    this.send("request", {
      id: this.flying,
      page: this.page,
      query: spell(state.asked),
      was: this.answered,
      still,
      ahead: ahead.map((slide) => spell(slide.query)),
      have: library ? [library.show.id, ...library.scenes.keys()] : [],
    });
  }

  // A request can be lost as the connection returns. One that Python is at work on is left alone.
  watch(id) {
    setTimeout(() => {
      if (this.flying !== id) return;
      if ((this.app?.dataset.testScriptState ?? "running") === "running") return this.watch(id);
      this.flying = null;
      this.sync();
    }, PATIENCE_MS);
  }

  close() {
    this.pageWatcher?.disconnect();
    this.player?.remove();
    this.player = null;
  }
}

// Each run's reply comes through a second component, so that this script is sent only once.
export default function mount({ key, parentElement, setStateValue }) {
  if (!customElements.get("reglab-player")) {
    const host = new AppHost();
    class PlayerElement extends HTMLElement {
      static host = host;

      receive(bytes) {
        const [head, ...lines] = new TextDecoder().decode(bytes).split("\n");
        const reply = JSON.parse(head);
        host.receive(this, reply, Object.fromEntries(reply.scenes.map((id, i) => [id, lines[i]])));
      }

      disconnectedCallback() {
        if (this.contains(host.player?.root ?? null)) host.close();
      }
    }
    customElements.define("reglab-player", PlayerElement);
  }
  const { host } = customElements.get("reglab-player");
  // A cold server's first run makes another component than its second, and what that one sent is lost.
  Object.assign(host, { send: setStateValue, key, flying: key === host.key ? host.flying : null });
  host.sync();
  for (const button of parentElement.querySelectorAll("button")) {
    button.onclick = () => {
      host.state.commit({ lang: button.lang });
      host.sync();
    };
  }
}
