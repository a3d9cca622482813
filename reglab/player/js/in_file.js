// Hosts the player in a file, a notebook or a static site. The address's fragment holds the query.
import { html } from "./dom.js";
import { Library } from "./library.js";
import { Player } from "./player.js";
import { parse, State } from "./state.js";

const given = JSON.parse(document.getElementById("show").textContent);
const fileLibrary = new Library(given.show);
const darkScheme = matchMedia("(prefers-color-scheme: dark)");
const requested = new Set();

const fileState = new State({
  read: () => location.hash.slice(1) || given.opening,
  write(text, push) {
    if (location.protocol === "about:") return; // a notebook's frame has no address
    history[push ? "pushState" : "replaceState"](null, "", `#${text}`);
  },
});

// A site's Scenes are scripts, because a page that is opened from disk may not fetch.
globalThis.reglabScene = (id, json) => {
  fileLibrary.add({}, { [id]: json });
  filePlayer.render();
};

const fileHost = {
  live: false,
  get dark() {
    return darkScheme.matches;
  },
  sync() {
    const { query } = fileState;
    const wanted = [query, filePlayer.presenter.neighbour(1)?.query ?? query];
    for (const id of wanted.flatMap((it) => fileLibrary.view(it)?.scenes ?? [])) {
      if (fileLibrary.scenes.has(id) || requested.has(id)) continue;
      const script = html("script", { src: `${given.folder}${id}.js` });
      script.onerror = () => requested.delete(id);
      document.head.append(script);
      requested.add(id);
    }
    for (const link of document.querySelectorAll("a[hreflang]")) link.hash = location.hash;
  },
};
const embedded = [...document.querySelectorAll("script[data-scene]")];
fileLibrary.add(given.views, Object.fromEntries(embedded.map((it) => [it.dataset.scene, it.text])));
const filePlayer = new Player(document.querySelector("main"), fileLibrary, fileState, fileHost);

function showAddress() {
  fileState.load();
  const { query } = fileState;
  if (!fileLibrary.view(query))
    fileState.amend({
      ...filePlayer.presenter.only({}),
      ...parse(given.opening),
      present: query.present ?? null,
    });
  filePlayer.stage.stop();
  filePlayer.changed();
}

// A handout has each step on a page, as it stands after its last click.
function printHandout() {
  const handout = document.body.appendChild(html("div", { class: "rl-handout" }));
  const lasts = given.show.slides.filter((it, i, all) => all[i + 1]?.step !== it.step);
  const pages = lasts.map(({ query }) => {
    const page = new Player(handout, fileLibrary, { query }, { dark: false });
    page.render();
    page.stage.resizes.disconnect();
    page.stage.sights.disconnect();
    return page;
  });
  const finish = () => {
    for (const page of pages) page.remove();
    handout.remove();
    filePlayer.render();
  };
  addEventListener("afterprint", finish, { once: true });
}

// A site's front page opens in the browser's language, until the visitor has chosen one.
const preferred = document.querySelector(
  `.site-index a[hreflang="${navigator.language.slice(0, 2)}"]`,
);
if (preferred && !location.search && preferred.hreflang !== "en") location.replace(preferred.href);
document.body.classList.toggle("rl-framed", window !== top);
fileState.watchKeys();
darkScheme.onchange = () => filePlayer.render();
addEventListener("popstate", showAddress);
if (given.show.talk && !given.folder) addEventListener("beforeprint", printHandout);
showAddress();
