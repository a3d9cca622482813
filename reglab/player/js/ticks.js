// The ticks that an axis has room for, as {place, text}. In the text, "^" starts an exponent.

const SUFFIXES = ["", "k", "M", "B", "T"];

function multiples(step, [low, high]) {
  const [first, last] = [Math.ceil(low / step - 1e-9), Math.floor(high / step + 1e-9)];
  return Array.from({ length: last - first + 1 }, (_, i) => (first + i) * step);
}

function decades(range, room) {
  const stride = Math.max(1, Math.ceil((range[1] - range[0]) / Math.max(room / 0.8, 2)));
  const name = (power) => (Math.abs(power) > 2 ? `10^${power}` : `${Number(`1e${power}`)}`);
  return multiples(stride, range).map((power) => [10 ** power, name(power)]);
}

function roundNumbers(range, room) {
  const rough = (range[1] - range[0]) / Math.max(4, Math.floor(room) + 2);
  const decade = 10 ** Math.floor(Math.log10(rough));
  const values = multiples(decade * [1, 2, 5, 10].find((n) => n * decade >= rough), range);
  const largest = Math.max(...values.map(Math.abs));
  const thousands = largest >= 1e4 ? Math.floor(Math.log10(largest) / 3) : 0;
  const tidy = (value) => Number(value.toPrecision(12));
  const name = (value) =>
    largest < 1e-3 || thousands >= SUFFIXES.length
      ? tidy(value).toExponential().replace("+", "")
      : tidy(value / 1000 ** thousands) + SUFFIXES[thousands];
  return values.map((value) => [value, value ? name(value) : "0"]);
}

export function ticksOf(scale, look) {
  const { range, tickvals, ticktext } = scale.axis;
  const room = scale.length / (look.tick * (scale.upward ? 3 : 5));
  const named = tickvals?.map((value, i) => [value, ticktext[i]]);
  const size = ({ text }) =>
    scale.upward ? look.tick * 1.5 : look.width(text.replace("^", "")) * 0.85;
  // Of ticks that would touch, the earlier one stays.
  const kept = [];
  for (const [value, text] of named ?? (scale.log ? decades : roundNumbers)(range, room)) {
    const tick = { place: scale.pixel(value), text: text.replaceAll("-", "−") };
    const clear = (other) => Math.abs(tick.place - other.place) >= (size(tick) + size(other)) / 2;
    if (tick.place > -0.5 && tick.place < scale.length + 0.5 && kept.every(clear)) kept.push(tick);
  }
  return kept;
}
