// The keyboard and the clicker. Keys are caught on the way down, before a focused slider sees them.

const KEYS = {
  pagedown: ["click", 1],
  pageup: ["click", -1],
  ".": ["blank"],
  k: ["play"],
  p: ["present"],
  t: ["theme"],
  o: ["dialog", "overview"],
  n: ["dialog", "notes"],
  q: ["dialog", "qr"],
  "?": ["dialog", "help"],
  escape: ["dialog"],
};

export function handleKey(player, event) {
  const [action, value] = KEYS[event.key?.toLowerCase()] ?? [];
  if (event.key === "Escape") player.controls.closeMenus();
  // On an ordinary lesson page, keys other than P keep their usual meaning.
  const listening =
    player.view && (player.present || player.library.show.talk || action === "present");
  if (!action || !listening || event.ctrlKey || event.metaKey || event.altKey) return;
  if (
    action !== "click" &&
    event.target.matches?.("input:is([type=text], [type=number], :not([type])), textarea, canvas")
  )
    return;
  if (event.key !== "Escape") event.stopPropagation();
  event.preventDefault();
  if (action === "click") player.actions.dialog();
  player.actions[player.root.classList.contains("rl-blank") ? "blank" : action](value);
}
