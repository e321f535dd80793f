// What the pointer, the keys and the controls do.

const byId = (id) => document.getElementById(id);

function refresh() {
  applyFilters();
  const { selected } = state;
  if (selected) state.focus = new Set([selected, ...selected.links.map((link) => otherEnd(link, selected))]);
  const part = (some, all, noun) => (some < all ? `${number(some)} of ` : "") + counted(all, noun);
  byId("counts").textContent =
    `${part(state.nodes.length, nodes.length, data.noun)}, ${part(state.links.length, links.length, "link")}`;
  repaint();
}

function fit(some = state.nodes) {
  if (!some.length) return;
  const span = (name) => some.reduce(([a, b], node) => [Math.min(a, node[name]), Math.max(b, node[name])], [1e9, -1e9]);
  const [[left, right], [top, bottom]] = [span("x"), span("y")];
  const across = (view.width - Math.min(150, view.width / 5)) / (right - left || 1);
  view.scale = Math.min(across, (view.height - 120) / (bottom - top || 1), 3);
  view.x = view.width / 2 - (view.scale * (left + right)) / 2;
  view.y = view.height / 2 - 6 - (view.scale * (top + bottom)) / 2;
  repaint();
}

function zoom(factor, x = view.width / 2, y = view.height / 2) {
  const scale = Math.min(Math.max(view.scale * factor, 0.005), 40);
  view.x = x - ((x - view.x) * scale) / view.scale;
  view.y = y - ((y - view.y) * scale) / view.scale;
  view.scale = scale;
  requestPaint();
}

function setFocus(selected, members) {
  state.selected = selected;
  state.focus = members && new Set(members);
  refresh();
}

function select(node, bringIntoView) {
  setFocus(node, null);
  if (state.timeline) layOut(false);
  showNode(node);
  if (bringIntoView) fit([...state.focus].filter((member) => member.shown));
}

function showCommunity(members) {
  setFocus(null, members);
  showList(`Around ${members[0].key}`, members);
  fit(members.filter((member) => member.shown));
}

function clear() {
  byId("search").value = "";
  setFocus(null, null);
  showOverview();
}

// ---- The controls

function layOut(refit) {
  if (state.timeline) placeOnTimeline(Math.max((view.width - 150) / (view.height - 120), 0.5));
  else placeOnMap();
  if (refit) fit();
}

function setLayout(asTimeline) {
  state.timeline = asTimeline;
  byId("as-map").setAttribute("aria-pressed", !asTimeline);
  byId("as-timeline").setAttribute("aria-pressed", asTimeline);
  layOut(true);
}

// A slider steps through the values that occur.
function setUpSlider(id, name, values, firstStep) {
  const steps = [...new Set(values)].sort((a, b) => a - b);
  const slider = byId(id);
  const read = () => {
    state[name] = steps[slider.value] ?? 0;
    byId(`${id}-value`).textContent = number(state[name]);
  };
  slider.max = Math.max(steps.length - 1, 0);
  slider.value = firstStep(steps);
  slider.disabled = steps.length < 2;
  slider.oninput = () => {
    read();
    refresh();
    if (state.timeline) layOut(true);
  };
  read();
}

byId("as-map").onclick = () => setLayout(false);
byId("as-timeline").onclick = () => setLayout(true);
byId("zoom-in").onclick = () => zoom(1.5);
byId("zoom-out").onclick = () => zoom(1 / 1.5);
byId("fit").onclick = () => fit();
byId("save").onclick = () => {
  const link = element("a");
  link.href = scene.toDataURL("image/png");
  link.download = "map.png";
  link.click();
};
byId("search").oninput = ({ target }) => {
  if (!target.value.trim()) return clear();
  const found = search(target.value);
  setFocus(null, found);
  showList(`${counted(found.length, data.noun)} found`, found);
};
addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape") clear();
  if (key === "Enter" && target === byId("search") && target.value.trim()) panel.querySelector(".row")?.click();
});

// ---- The pointer: one drags or clicks, two pinch

const pointers = new Map();
let travelled = 0;

function nodeAt({ offsetX, offsetY }) {
  let [nearest, least] = [null, 6];
  for (const node of rest ? [] : state.nodes) {
    const distance = Math.hypot(node.sx - offsetX, node.sy - offsetY) - node.sr;
    if (distance < least) [nearest, least] = [node, distance];
  }
  return nearest;
}

function hover(node) {
  if (node === hovered) return;
  hovered = node;
  const tip = byId("tip");
  tip.hidden = !node;
  canvas.style.cursor = node ? "pointer" : "";
  if (node) {
    tip.replaceChildren(element("b", "", node.key), node.title ?? "");
    tip.style.left = `${Math.max(Math.min(node.sx + 12, view.width - 310), 0)}px`;
    tip.style.top = `${Math.min(node.sy + node.sr + 10, view.height - tip.offsetHeight - 4)}px`;
  }
  requestPaint();
}

canvas.onpointerdown = (event) => {
  canvas.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
  travelled = 0;
};
canvas.onpointermove = (event) => {
  const before = pointers.get(event.pointerId);
  if (!before) return hover(nodeAt(event));
  const now = [event.offsetX, event.offsetY];
  const other = [...pointers.values()].find((point) => point !== before);
  const apart = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);
  travelled += apart(now, before);
  pointers.set(event.pointerId, now);
  if (travelled < 5) return;
  hover(null);
  if (other) return zoom(apart(now, other) / (apart(before, other) || 1), ...other);
  view.x += now[0] - before[0];
  view.y += now[1] - before[1];
  requestPaint();
};
canvas.onpointerup = (event) => {
  if (!pointers.delete(event.pointerId) || travelled >= 5) return;
  const node = nodeAt(event);
  hover(null);
  if (node) select(node, false);
  else clear();
};
canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
canvas.onpointerleave = () => hover(null);
canvas.onwheel = (event) => {
  event.preventDefault();
  hover(null);
  const speed = event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002; // lines, a pinch, pixels
  zoom(Math.exp(-event.deltaY * speed), event.offsetX, event.offsetY);
};

// ---- Start

setUpSlider("cited", "minCited", nodes.map((node) => Math.max(node.cited, 1)), readableMinCited);
setUpSlider("weight", "minWeight", links.map((link) => link.weight), () => 0);
new ResizeObserver(() => {
  [view.width, view.height] = [canvas.clientWidth, canvas.clientHeight];
  for (const surface of [canvas, scene]) {
    surface.width = Math.max(Math.round(view.width * devicePixelRatio), 1);
    surface.height = Math.max(Math.round(view.height * devicePixelRatio), 1);
  }
  layOut(true);
  repaint();
}).observe(canvas);
clear();
