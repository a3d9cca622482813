// Runs in a Scene's frame in place of Plotly, and takes the notebook's one copy of it.
const notebook = frameElement?.ownerDocument;
const findPlotly = () => notebook?.querySelector("script + .reglab-plotly")?.previousSibling;

if (findPlotly()) {
  document.head.appendChild(document.createElement("script")).text = findPlotly().text;
  frameElement.previousElementSibling.style.display = "none";
  frameElement.style.display = "";
} else {
  stop(); // The player must not start. The copy may yet arrive further down the notebook.
  const arrivals = new MutationObserver(() => {
    if (!findPlotly()) return;
    arrivals.disconnect();
    frameElement.replaceWith(frameElement.cloneNode());
  });
  if (notebook) arrivals.observe(notebook, { childList: true, subtree: true });
}
