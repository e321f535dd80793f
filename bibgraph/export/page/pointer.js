// Moving over the map: one pointer drags or clicks, two pinch.

const DRAG_PIXELS = 5;

const pointers = new Map();
let travelled = 0;

function centre(x, y, scale) {
  Object.assign(view, { x: view.width / 2 - scale * x, y: view.height / 2 - scale * y, scale, moved: true });
  repaint();
}

function fit(some = state.nodes) {
  if (!some.length) return;
  const span = (name) => some.reduce(([a, b], node) => [Math.min(a, node[name]), Math.max(b, node[name])], [1e9, -1e9]);
  const [[left, right], [top, bottom]] = [span("x"), span("y")];
  const across = (view.width - Math.min(150, view.width / 5)) / (right - left || 1);
  const down = (view.height - Math.min(120, view.height / 4)) / (bottom - top || 1);
  const scale = Math.min(across, down, 3);
  centre((left + right) / 2, (top + bottom) / 2, scale);
  view.moved = some !== state.nodes;
  rememberSoon();
}

function pan(right, down) {
  Object.assign(view, { x: view.x + right, y: view.y + down, moved: true });
  requestPaint();
  rememberSoon();
}

function zoom(factor, x = view.width / 2, y = view.height / 2) {
  const before = view.scale;
  view.scale = Math.min(Math.max(before * factor, 0.005), 40);
  pan((x - view.x) * (1 - view.scale / before), (y - view.y) * (1 - view.scale / before));
}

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
  if (travelled < DRAG_PIXELS) return;
  hover(null);
  if (other) return zoom(apart(now, other) / (apart(before, other) || 1), ...other);
  pan(now[0] - before[0], now[1] - before[1]);
};
canvas.onpointerup = (event) => {
  if (!pointers.delete(event.pointerId) || travelled >= DRAG_PIXELS) return;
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
