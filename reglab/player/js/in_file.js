// Hosts the player in a standalone file. The address's fragment holds the place.
import { Player } from "./player.js";

const fileShow = JSON.parse(document.getElementById("show").textContent);
const darkScheme = matchMedia("(prefers-color-scheme: dark)");
const inNotebook = location.protocol === "about:";

function placeInAddress() {
  const query = new URLSearchParams(location.hash.slice(1));
  if (!query.size) return fileShow.place;
  const numbers = [...query].map(([key, text]) => [key, Number(text)]);
  const usable = Object.fromEntries(numbers.filter(([, value]) => Number.isFinite(value)));
  const { at = 1, shown, present, ...position } = usable;
  return { at: Math.floor(at) - 1, shown: Boolean(shown), present: Boolean(present), position };
}

const filePlayer = new Player(document.querySelector("main"), {
  report({ at, shown, present, position }) {
    const fields = { at: at + 1, shown: Number(shown), present: Number(present), ...position };
    if (!inNotebook) history.replaceState(null, "", `#${new URLSearchParams(fields)}`);
  },
});

function showFile() {
  filePlayer.update(
    { ...fileShow, revision: location.hash, place: placeInAddress() },
    darkScheme.matches,
  );
}

darkScheme.onchange = showFile;
addEventListener("hashchange", showFile);
showFile();
