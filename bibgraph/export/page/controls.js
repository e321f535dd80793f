// What the keys and the controls do, and the page's start.

function refresh() {
  const { selected, minWeight } = state;
  if (selected) {
    const neighbours = selected.links.filter((link) => link.weight >= minWeight).map((link) => otherEnd(link, selected));
    state.focus = new Set([selected, ...neighbours]);
  }
  applyFilters();
  const part = (some, all) => (some.length < all.length ? `${number(some.length)} of ` : "");
  byId("counts").textContent =
    `${part(state.nodes, nodes)}${countedNodes(nodes.length)}, ${part(state.links, links)}${counted(links.length, "link")}`;
  repaint();
}

function setLayout(asTimeline) {
  state.timeline = asTimeline;
  byId("as-map").setAttribute("aria-pressed", !asTimeline);
  byId("as-timeline").setAttribute("aria-pressed", asTimeline);
  if (asTimeline) placeOnTimeline(Math.max(view.width / view.height, 0.5) || 1);
  else placeOnMap();
  fit();
}

// A slider steps through the values that occur.
function makeSlider(id, name, values, usual) {
  const steps = [...new Set(values)].sort((a, b) => a - b);
  const input = byId(id);
  const set = (value) => {
    const step = steps.findIndex((other) => other >= value);
    input.value = step < 0 ? input.max : step;
    state[name] = steps[input.value] ?? 0;
    byId(`${id}-value`).textContent = number(state[name]);
    input.setAttribute("aria-valuetext", number(state[name]));
  };
  input.max = Math.max(steps.length - 1, 0);
  input.disabled = steps.length < 2;
  input.oninput = () => {
    set(steps[input.value]);
    refresh();
    if (state.timeline) setLayout(true);
    rememberSoon();
  };
  return { steps, set, usual: usual(steps) ?? 0 };
}

const sliders = {
  cited: makeSlider("cited", "minCited", nodes.map((node) => Math.max(node.cited, 1)), readableMinCited),
  weight: makeSlider("weight", "minWeight", links.map((link) => link.weight), (steps) => steps[0]),
};

function offerFormats(open) {
  byId("formats").hidden = !open;
  byId("save").setAttribute("aria-expanded", open);
}

// The arrow keys run from the search box through the panel's rows.
function moveFocus(event) {
  const stops = [byId("search"), ...panel.querySelectorAll("button.row, section > button")];
  const at = event.target === panel ? 0 : stops.indexOf(event.target);
  if (at < 0) return;
  event.preventDefault();
  stops[at + (event.key === "ArrowDown" ? 1 : -1)]?.focus();
}

byId("as-map").onclick = () => setLayout(false);
byId("as-timeline").onclick = () => setLayout(true);
byId("zoom-in").onclick = () => zoom(1.5);
byId("zoom-out").onclick = () => zoom(1 / 1.5);
byId("fit").onclick = () => fit();
byId("save").onclick = () => offerFormats(byId("formats").hidden);
byId("save-svg").onclick = saveSvg;
byId("save-png").onclick = savePng;
byId("formats").onclick = () => offerFormats(false);
byId("search").oninput = ({ target }) => {
  go({ query: target.value });
  if (!target.value) fit();
};
addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape" && !byId("formats").hidden) offerFormats(false);
  else if (key === "Escape") clear();
  if (key === "Enter" && target === byId("search") && target.value.trim()) panel.querySelector(".row")?.click();
  if (key === "ArrowDown" || key === "ArrowUp") moveFocus(event);
});
addEventListener("popstate", restore);
byId("side").addEventListener("scroll", rememberSoon, { capture: true });

function resize() {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  if (width === view.width && height === view.height) return;
  Object.assign(view, { x: view.x + (width - view.width) / 2, y: view.y + (height - view.height) / 2, width, height });
  for (const surface of [canvas, scene]) {
    surface.width = Math.max(Math.round(width * devicePixelRatio), 1);
    surface.height = Math.max(Math.round(height * devicePixelRatio), 1);
  }
  if (!view.moved) setLayout(state.timeline);
  repaint();
}

byId("cited-filter").hidden = nodes.every(isSpared);
if (data.ofPeople) byId("search").placeholder = "Search by name";
panel.tabIndex = -1;
showLegend();
resize();
restore();
new ResizeObserver(resize).observe(canvas);
