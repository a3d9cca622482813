// The keyboard and the clicker. Keys are caught on the way down, before a focused slider sees them.
import { html } from "./dom.js";

const KEYS = [
  { keys: ["PageDown"], does: "Next click", run: (p) => p.click(1), paging: true },
  { keys: ["PageUp"], does: "Previous click", run: (p) => p.click(-1), paging: true },
  {
    keys: ["."],
    does: "Blank the screen, and back",
    run: (p) => p.root.classList.toggle("rl-blank"),
  },
  { keys: ["k"], does: "Play or pause", run: (p) => p.mainSweep().playOrPause() },
  { keys: ["p"], does: "Projector mode on or off", run: (p) => p.togglePresent() },
  { keys: ["t"], does: "Light or dark, in projector mode", run: (p) => p.toggleTheme() },
  { keys: ["?"], does: "This list", run: (p) => p.help.togglePopover() },
  { keys: ["Escape"], does: "Close this list", run: (p) => p.help.hidePopover() },
];

export function keyList() {
  const rows = [...KEYS, { keys: ["←", "→"], does: "Move the slider that has focus" }];
  const cells = rows.flatMap(({ keys, does }) => [
    html("dt", {}, keys.join(" ")),
    html("dd", {}, does),
  ]);
  const attributes = { class: "rl-help", popover: "", role: "dialog", "aria-label": "Keys" };
  return html("div", attributes, html("dl", {}, ...cells));
}

export function handleKey(player, event) {
  const binding = KEYS.find(
    ({ keys }) => keys.includes(event.key) || keys[0] === event.key?.toLowerCase(),
  );
  // On an ordinary lesson page, keys keep their usual meaning.
  const listening = player.present || player.show?.talk;
  if (!binding || !listening || event.ctrlKey || event.metaKey || event.altKey) return;
  if (!binding.paging && event.target.matches?.("input[type=text], textarea")) return;
  event.preventDefault();
  event.stopPropagation();
  const wasBlank = event.key !== "." && player.root.classList.contains("rl-blank");
  if (wasBlank) player.root.classList.remove("rl-blank");
  else binding.run(player);
}
