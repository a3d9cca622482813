// What a press on a plot does: it moves a sweep, turns a surface or places a point.
// A finger has to move sideways first, since it may mean to scroll the page or to read a value.
import { NUDGES } from "./handles.js";
import { nearest } from "./swept.js";

const SLOP = 6; // pixels that a click may wander

export function watchPointer(panel) {
  const { box, stage } = panel;
  const scrub = (event) => {
    const places = panel.spec.scrub.float32.map((x) => panel.layout.x.pixel(x));
    panel.sweep.choose(nearest(places, panel.handles.locate(event)[0]));
  };
  let [first, last, dragging] = [];
  box.onpointerdown = (event) => {
    const busy = event.button || panel.tool || event.target.closest("button");
    first = busy || stage.player.dismissing ? null : event;
    [last, dragging] = [event, false];
    if (first) box.setPointerCapture(event.pointerId);
  };
  box.onpointermove = (event) => {
    dragging ||= first && Math.abs(event.clientX - first.clientX) > SLOP;
    const mouse = first?.pointerType === "mouse";
    if (panel.spec.turns && (dragging || mouse))
      stage.turn(event.clientX - last.clientX, event.clientY - last.clientY);
    else if (dragging && panel.sweep) scrub(event);
    last = event;
  };
  box.onpointerup = box.onpointercancel = (event) => {
    if (!first) return;
    const wander = Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY);
    const click = event.type === "pointerup" && wander <= SLOP && panel.handles.contains(event);
    const mouse = event.pointerType === "mouse";
    if (click && mouse && panel.sweep) scrub(event);
    if (click && panel.editable && (mouse || panel.spec.handles.adds)) panel.handles.place(event);
    [first, dragging] = [];
    stage.player.commit();
  };
  box.querySelector(".rl-turner").onkeydown = (event) => {
    if (!NUDGES[event.key]) return;
    event.preventDefault();
    stage.turn(...NUDGES[event.key].map((sign) => 15 * sign));
    stage.player.commit();
  };
}
