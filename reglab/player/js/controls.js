// A lesson's controls. Python writes their markup; they show the query, and change it when used.
import { fromMarkup } from "./dom.js";
import { formatNumber, nearest } from "./swept.js";

const ladderOf = (input) => input.dataset.ladder?.split(",");

// Keeps every control whose markup is unchanged, so that focus, a hold and an open menu go on.
function patch(parent, wanted) {
  const old = new Map([...parent.children].map((node) => [node.dataset.key, node]));
  for (const [key, node] of old) if (!wanted.some((it) => it.dataset.key === key)) node.remove();
  wanted.forEach((fresh, i) => {
    const node = old.get(fresh.dataset.key) ?? fresh;
    if (parent.children[i] !== node) parent.insertBefore(node, parent.children[i] ?? null);
    const menu = node !== fresh && node.querySelector(".rl-menu");
    if (menu) patch(menu, [...fresh.querySelector(".rl-menu").children]);
  });
}

export class Controls {
  constructor(player) {
    this.player = player;
    this.node = player.part("controls");
    this.node.oninput = ({ target }) =>
      target.type === "range" && player.hold(target.name, this.read(target));
    this.node.onchange = ({ target }) => {
      if (!target.reportValidity()) return;
      if (this.read(target) !== player.valueOf(target.name))
        player.hold(target.name, this.read(target));
      player.commit();
    };
    this.node.onclick = ({ target }) => this.press(target.closest("button"));
  }

  inputs(name) {
    return [...this.node.querySelectorAll(name ? `[name="${name}"]` : "[name]")];
  }

  read(input) {
    if (input.type !== "checkbox") return ladderOf(input)?.[input.value] ?? input.value;
    const ticked = this.inputs(input.name).filter((box) => box.checked);
    return input.role === "switch" ? `${ticked.length}` : ticked.map((box) => box.value).join(",");
  }

  press(button) {
    if (!button) return;
    const { change, next, modulo } = button.dataset;
    const open = button.ariaExpanded === "false";
    if (button.ariaExpanded || button.role === "menuitem") this.closeMenus();
    if (open) button.ariaExpanded = "true";
    if (next) this.player.hold(next, `${(Number(this.player.valueOf(next)) + 1) % modulo}`);
    if (change) this.player.stage.stop();
    if (next || change) this.player.commit(JSON.parse(change ?? "{}"));
  }

  closeMenus() {
    for (const button of this.node.querySelectorAll("[aria-expanded]"))
      button.ariaExpanded = "false";
  }

  load(markup) {
    if (markup !== this.markup) patch(this.node, fromMarkup(markup));
    this.markup = markup;
  }

  show() {
    for (const input of this.inputs()) this.showValue(input, this.player.valueOf(input.name));
    for (const button of this.node.querySelectorAll("[data-resets]")) {
      button.disabled = !(button.dataset.resets in this.player.state.query);
    }
  }

  showValue(input, text) {
    const typing = input.type === "number" && input.dataset.shown === text;
    if (["checkbox", "radio"].includes(input.type))
      input.checked = text.split(",").includes(input.value);
    else if (ladderOf(input)) input.value = nearest(ladderOf(input), Number(text));
    else if (!typing) input.value = input.dataset.shown = text;
    if (input.type !== "range") return;
    input.ariaValueText = input.parentElement.querySelector("b").textContent = text;
  }

  // The learning rate's limit depends on λ, and follows its slider.
  showLimit() {
    const { view, stage } = this.player;
    for (const [name, limits] of Object.entries(view.limits)) {
      const [input] = this.inputs(name);
      const [, limit] =
        limits[
          nearest(
            limits.map(([lam]) => lam),
            stage.sweeps.get("lam")?.value,
          )
        ];
      const label = input.parentElement.querySelector("[data-limit]");
      const stable = ladderOf(input).filter((rate) => !limit || rate <= limit).length;
      label.textContent = limit ? label.dataset.limit.replace("{limit}", formatNumber(limit)) : "";
      input.style.setProperty("--limit", (stable - 0.5) / input.max);
    }
  }
}
