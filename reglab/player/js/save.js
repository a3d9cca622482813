// Saves the panels as they stand on screen, as one SVG or PNG.
import { html, svg } from "./dom.js";

const PNG_SCALE = 3;

function captionTexts(root, origin) {
  const texts = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const { color, fontSize, fontWeight } = getComputedStyle(node.parentElement);
    // Word by word, so that wrapped lines stay wrapped.
    for (const word of node.data.matchAll(/\S+/g)) {
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const box = range.getBoundingClientRect();
      const place = { x: box.left - origin.left, y: box.top - origin.top + box.height * 0.8 };
      const style = { fill: color, "font-size": fontSize, "font-weight": fontWeight };
      texts.push(svg("text", { ...place, ...style }, word[0]));
    }
  }
  return texts;
}

function swatches(caption, origin) {
  return [...caption.querySelectorAll("svg")].map((swatch) => {
    const { left, top, width, height } = swatch.getBoundingClientRect();
    const place = { x: left - origin.left, y: top - origin.top, width, height };
    const style = {
      viewBox: swatch.getAttribute("viewBox"),
      color: getComputedStyle(swatch).color,
    };
    return svg("svg", { ...place, ...style }, swatch.firstChild.cloneNode());
  });
}

function layers(panel, origin) {
  const { left, top } = panel.box.getBoundingClientRect();
  const transform = `translate(${left - origin.left},${top - origin.top})`;
  const drawn = [...panel.box.querySelectorAll("svg")].flatMap((layer) => [...layer.children]);
  return svg("g", { transform }, ...drawn.map((node) => node.cloneNode(true)));
}

function compose(stage) {
  const origin = stage.grid.getBoundingClientRect();
  const [width, height] = [Math.ceil(origin.width), Math.ceil(origin.height)];
  const style = getComputedStyle(stage.grid);
  const captions = stage.panels.map((panel) => panel.caption);
  const picture = svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": style.fontFamily },
    svg("rect", { width, height, fill: style.getPropertyValue("--rl-paper") }),
    ...stage.panels.map((panel) => layers(panel, origin)),
    ...captions.flatMap((caption) => captionTexts(caption, origin)),
    ...captions.flatMap((caption) => swatches(caption, origin)),
  );
  return new Blob([new XMLSerializer().serializeToString(picture)], { type: "image/svg+xml" });
}

async function rasterize(picture) {
  const image = html("img", { src: URL.createObjectURL(picture) });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

export async function savePicture(stage, format) {
  const picture = compose(stage);
  const href = URL.createObjectURL(format === "png" ? await rasterize(picture) : picture);
  html("a", { href, download: `reglab.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
