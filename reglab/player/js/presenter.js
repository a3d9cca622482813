// The words of a guide or a talk, and the way from one click to the next.
import { setMarkup } from "./dom.js";
import { merged } from "./state.js";
import { reducedMotion } from "./sweep.js";

const GLIDE_SECONDS = 2.5;
const KEPT = ["present", "lang", "talk", "course"]; // belong to the show, not to a step

export class Presenter {
  constructor(player) {
    Object.assign(this, { player, slides: player.library.show.slides });
  }

  get slide() {
    return this.player.library.slideOf(this.player.state.query);
  }

  neighbour(direction) {
    return this.slide && this.slides[this.slides.indexOf(this.slide) + direction];
  }

  show(view) {
    const { player, slide } = this;
    for (const name of ["headline", "text", "notes", "qr"])
      setMarkup(player.part(name), view[name]);
    player.root.dataset.layout = view.layout;
    player.root.classList.toggle("rl-stepping", Boolean(slide));
    if (!slide) return;
    const next = this.neighbour(1);
    player.part("counter").textContent = `${slide.step}/${this.slides.at(-1).step}`;
    player.part("back").disabled = !this.neighbour(-1);
    const forward = player.part("next");
    forward.disabled = !next && player.library.show.talk;
    forward.textContent = forward.dataset[next ? next.button : "end"];
    const { scrollHeight, children } = player.part("text");
    if (view.text !== this.text)
      player.part("text").scrollTop = slide.click && children.length && scrollHeight;
    this.text = view.text;
  }

  click(direction) {
    const to = this.neighbour(direction);
    if (to) this.go(to, direction > 0);
    else if (direction > 0 && !this.player.library.show.talk) this.leave({ guide: "0" });
  }

  // What the reader changed lasts through the clicks of a step, except what a click itself sets.
  go(to, forward) {
    const { player, slide } = this;
    if (to.step !== slide?.step) return this.leave(to.query);
    const sets = Object.fromEntries((forward ? to : slide).sets.map((id) => [id, null]));
    const changes = { ...sets, shown: null, ...to.query };
    const known = player.library.has(player.library.view(merged(player.state.query, changes)));
    const play = forward && !reducedMotion.matches && to.play;
    const from = play && player.stage.sweeps.get(play.id)?.value;
    player.stage.stop();
    player.state.commit(known || player.host.live ? changes : this.only(to.query));
    if (typeof from === "number") player.state.move({ [play.id]: `${from}` });
    this.cue = play && to;
    if (forward && to.sets.length) this.bringIntoView();
    player.changed();
  }

  leave(query) {
    this.player.stage.stop();
    this.bringIntoView();
    this.player.commit(this.only(query));
  }

  // On a phone the buttons are below the words, and the picture may have scrolled away.
  bringIntoView() {
    const tops = [this.player.part("headline"), this.player.part("caption")];
    tops.find((node) => node?.offsetHeight)?.scrollIntoView({ block: "nearest" });
  }

  only(query) {
    const others = Object.keys(this.player.state.query).filter((id) => !KEPT.includes(id));
    return { ...Object.fromEntries(others.map((id) => [id, null])), ...query };
  }

  // Once its view is there, a click's animation starts. Returns whether it has taken the stage.
  animate(view) {
    const { cue, player } = this;
    this.cue = null;
    if (!cue || cue !== this.slide) return false;
    const { id, to } = cue.play;
    if (view.film.length) this.runFilm(id, view.film, 0);
    else {
      player.showScene(view.scene);
      player.stage.sweeps.get(id)?.play(to, GLIDE_SECONDS, { [id]: null });
    }
    return true;
  }

  // A slider that needs Python is played from pictures that were solved beforehand.
  runFilm(id, film, index) {
    const { player } = this;
    this.filming = null;
    if (index === film.length) return player.render();
    const [text, scene] = film[index];
    player.showScene(scene);
    for (const input of player.controls.inputs(id)) player.controls.showValue(input, text);
    const pause = (1000 * GLIDE_SECONDS) / film.length;
    this.filming = setTimeout(() => this.runFilm(id, film, index + 1), pause);
  }

  stopFilm() {
    clearTimeout(this.filming);
    this.filming = null;
  }
}
