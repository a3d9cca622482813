// The query is the only state. Controls change it when the user acts, and the address records it.

const RUN_MS = 600; // arrow keys closer together than this are one gesture
const WRITE_MS = 150; // WebKit throws after about 100 quick writes to the address

export function parse(text) {
  return Object.fromEntries(new URLSearchParams(text));
}

export function spell(query) {
  return String(new URLSearchParams(query)).replaceAll("%2C", ",").replaceAll("%2F", "/");
}

export function sorted(query) {
  return spell(Object.entries(query).sort());
}

export function merged(query, changes) {
  return Object.fromEntries(Object.entries({ ...query, ...changes }).filter(([, v]) => v !== null));
}

export class State {
  // `address` has read() and write(text, push).
  constructor(address) {
    this.address = address;
    this.load();
  }

  // One gesture is one entry in the history, and a run of key presses is one gesture.
  watchKeys() {
    const onKey = ({ key, repeat }) => {
      this.keyed = repeat || key?.startsWith("Arrow");
      if (!this.keyed) this.flush();
    };
    addEventListener("keydown", onKey, true);
    addEventListener("pointerdown", () => onKey({}), true);
  }

  load() {
    clearTimeout(this.timer);
    this.query = parse(this.address.read());
    // `asked` is the query less any sweep that is on the move, which Python need not hear of.
    Object.assign(this, { asked: this.query, written: this.query, timer: null, holding: false });
  }

  move(changes) {
    this.query = merged(this.query, changes);
  }

  hold(changes) {
    this.move(changes);
    Object.assign(this, { asked: this.query, holding: true });
  }

  commit(changes = {}) {
    this.move(changes);
    Object.assign(this, { asked: this.query, holding: false });
    if (sorted(this.query) === sorted(this.written)) return;
    const inRun = this.keyed && performance.now() - this.keyedAt < RUN_MS;
    this.keyedAt = this.keyed ? performance.now() : undefined;
    if (!inRun) this.flush();
    this.written = this.query;
    if (inRun) this.writeSoon();
    else this.address.write(spell(this.written), true);
  }

  // A correction that is not the user's doing, so it adds nothing to the history.
  amend(changes) {
    for (const name of ["query", "asked", "written"]) this[name] = merged(this[name], changes);
    this.writeSoon();
  }

  writeSoon() {
    this.timer ??= setTimeout(() => this.flush(), WRITE_MS);
  }

  flush() {
    if (this.timer) this.address.write(spell(this.written), false);
    clearTimeout(this.timer);
    this.timer = null;
  }
}
