// Painting. The whole scene goes to a hidden canvas; while the view moves over a large graph,
// that picture is shifted and scaled, and it is painted again when the view rests.

const PAPER = "#fdfcf9";
const INK = "#22262b";
const FONT = '-apple-system, "Segoe UI", Roboto, Arial, sans-serif';
const MOST_LINKS = 4000; // in view at once; the heaviest are drawn
const QUICK_SCENE = 1200; // nodes and links that can be painted anew in every frame
const LEADING = 12; // nodes whose labels may cover other nodes if they must
const AXIS_HEIGHT = 28;
// A work is a disc, a case a square and a statute a diamond, all of one area.
const CORNERS = {
  case: [[-0.89, -0.89], [0.89, -0.89], [0.89, 0.89], [-0.89, 0.89]],
  statute: [[0, -1.25], [1.25, 0], [0, 1.25], [-1.25, 0]],
};

const canvas = byId("map");
const scene = document.createElement("canvas");
const view = { x: 0, y: 0, scale: 1, width: 0, height: 0, moved: false }; // moved: away from the whole map
let painted = null; // the view that the scene shows; null when it is out of date
let hovered = null;
let frame = 0;
let rest = 0;

function project() {
  // Nodes shrink more slowly than the map, the more so when few are shown.
  const sparse = (view.width * view.height) / 1e6 / Math.max(state.kept, 1);
  const least = Math.min(11 * Math.sqrt(sparse), 1.1 * Math.sqrt(view.scale));
  const zoom = Math.max(least, Math.min(view.scale, 1.1 * Math.sqrt(view.scale)));
  for (const node of nodes) {
    node.sx = node.x * view.scale + view.x;
    node.sy = node.y * view.scale + view.y;
    node.sr = Math.max(node.r * zoom, 1);
    node.inView =
      node.sx > -node.sr && node.sx < view.width + node.sr && node.sy > -node.sr && node.sy < view.height + node.sr;
  }
}

// Links bend to the right of their direction, so that two works citing each other show both.
function bend({ from, to }) {
  const [dx, dy] = [to.sx - from.sx, to.sy - from.sy];
  return [from.sx + dx / 2 + dy * 0.07, from.sy + dy / 2 - dx * 0.07];
}

function paintArrow(pen, link, width) {
  const [bx, by] = bend(link);
  const { sx, sy, sr, corpus } = link.to;
  const angle = Math.atan2(sy - by, sx - bx);
  const [cos, sin, size, gap] = [Math.cos(angle), Math.sin(angle), 5 + 1.3 * width, sr + (corpus ? 3 : 1)];
  const [x, y] = [sx - cos * gap, sy - sin * gap];
  pen.beginPath();
  pen.moveTo(x, y);
  pen.lineTo(x - size * (cos - 0.38 * sin), y - size * (sin + 0.38 * cos));
  pen.lineTo(x - size * (cos + 0.38 * sin), y - size * (sin - 0.38 * cos));
  pen.fill();
}

function paintLinks(pen, all, emphasis) {
  const some = all.slice(0, MOST_LINKS);
  const opacity = emphasis * Math.min(0.42, 5.5 / Math.sqrt(some.length));
  const few = some.length <= 400;
  const plain = some.length > 2500; // straight hairlines are much the fastest
  for (const link of some) {
    const { from, to } = link;
    const heft = Math.min(Math.log2(1 + link.weight / data.usualWeight), 4);
    const width = plain ? 1 / devicePixelRatio : 0.3 + 0.65 * heft;
    pen.globalAlpha = Math.min(opacity * (0.75 + 0.25 * heft), 0.85);
    pen.strokeStyle = pen.fillStyle = from.colour;
    pen.lineWidth = width;
    pen.beginPath();
    pen.moveTo(from.sx, from.sy);
    if (plain) pen.lineTo(to.sx, to.sy);
    else pen.quadraticCurveTo(...bend(link), to.sx, to.sy);
    pen.stroke();
    if (few && data.directed && from !== to) paintArrow(pen, link, width);
  }
  pen.globalAlpha = 1;
}

function paintNodes(pen, some) {
  for (let index = some.length - 1; index >= 0; index--) {
    const { sx, sy, sr, colour, corpus, kind } = some[index];
    const disc = (radius, fill) => {
      pen.fillStyle = fill;
      pen.beginPath();
      if (kind) CORNERS[kind].forEach(([x, y], n) => pen[n ? "lineTo" : "moveTo"](sx + x * radius, sy + y * radius));
      else pen.arc(sx, sy, radius, 0, 2 * Math.PI);
      pen.fill();
    };
    const edge = Math.min(sr / 5, 1.3);
    if (corpus) disc(sr + 2 * edge, INK);
    if (corpus || sr > 3) disc(sr + edge, PAPER);
    disc(sr, colour);
  }
}

// A long key keeps its first words and its last, which is mostly the year.
const shortened = (key) => (key.length > 38 ? key.replace(/^(.{1,26})\s.*\s(\S{1,12})$|^(.{36}).*/, "$1$3… $2").trim() : key);

// Each label takes the first free side of its node, or is left out until there is room.
function paintLabels(pen, some) {
  const cell = 4;
  const columns = Math.ceil(view.width / cell) + 1;
  const taken = new Uint8Array(columns * (Math.ceil(view.height / cell) + 1));
  const cells = (x, y, width, height, visit) => {
    for (let row = Math.round(y / cell); row < Math.round((y + height) / cell); row++) {
      for (let column = Math.round(x / cell); column < Math.round((x + width) / cell); column++) {
        if (visit(row * columns + column)) return true;
      }
    }
    return false;
  };
  const [NODE, LEADER, LABEL] = [1, 2, 3];
  const take = (by, ...box) => cells(...box, (index) => void (taken[index] = Math.max(taken[index], by)));
  const top = state.timeline ? AXIS_HEIGHT : 0;
  const free = (from, x, y, width, height) =>
    x >= 0 && y >= top && x + width <= view.width && y + height <= view.height &&
    !cells(x, y, width, height, (index) => taken[index] >= from);

  let left = Math.max(25, (view.width * view.height) / 8000);
  some.slice(0, 3 * left).forEach(({ sx, sy, sr }, rank) => {
    if (sr > 2.5) take(rank < LEADING ? LEADER : NODE, sx - sr, sy - sr, 2 * sr, 2 * sr);
  });
  pen.textBaseline = "middle";
  pen.lineJoin = "round";
  pen.lineWidth = 3.5;
  pen.strokeStyle = PAPER;
  for (const [rank, node] of some.slice(0, 600).entries()) {
    const { sx, sy, sr } = node;
    const size = Math.round(Math.min(10.2 + node.r / 4, 15));
    const text = shortened(node.key);
    pen.font = `${node.corpus ? 600 : 400} ${size}px ${FONT}`;
    const [width, height, gap] = [(node.labelWidth ??= pen.measureText(text).width), size + 3, sr + 6];
    const corners = [
      [sx + gap, sy - height / 2],
      [sx - gap - width, sy - height / 2],
      [sx - width / 2, sy - gap - height + 1],
      [sx - width / 2, sy + gap - 1],
    ];
    const clearOf = (what) => corners.find(([x, y]) => free(what, x, y, width, height));
    const corner = clearOf(NODE) ?? (rank < LEADING && (clearOf(LEADER) ?? clearOf(LABEL)));
    if (!corner) continue;
    const [x, y] = corner;
    take(LABEL, x - 4, y, width + 8, height);
    pen.fillStyle = node.corpus || node.cited > 1 ? INK : "#5a6068";
    pen.strokeText(text, x, y + height / 2);
    pen.fillText(text, x, y + height / 2);
    if (--left <= 0) break;
  }
}

function paintLanes(pen) {
  pen.globalAlpha = 0.05;
  for (const { top, depth, colour } of timeline.lanes) {
    pen.fillStyle = colour;
    pen.fillRect(0, top * view.scale + view.y + 1, view.width, depth * view.scale - 2);
  }
  pen.globalAlpha = 1;
}

function paintAxis(pen) {
  pen.fillStyle = PAPER;
  pen.fillRect(0, 0, view.width, AXIS_HEIGHT);
  pen.font = `12px ${FONT}`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  const roundness = ({ year }) => (year === Infinity ? 3 : (year % 10 === 0) + (year % 5 === 0));
  const placed = [];
  for (const { year, x } of [...timeline.ticks].sort((a, b) => roundness(b) - roundness(a))) {
    const at = x * view.scale + view.x;
    if (placed.some((other) => Math.abs(other - at) < 52)) continue;
    placed.push(at);
    pen.fillStyle = "#62676e";
    pen.fillText(year === Infinity ? "undated" : year, at, AXIS_HEIGHT / 2 + 2);
    pen.globalAlpha = 0.1;
    pen.fillRect(Math.round(at), AXIS_HEIGHT, 1, view.height);
    pen.globalAlpha = 1;
  }
  pen.textAlign = "start";
}

function penFor(surface) {
  const pen = surface.getContext("2d");
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.fillStyle = PAPER;
  pen.fillRect(0, 0, view.width, view.height);
  return pen;
}

// The pen is a canvas's context, or one that writes SVG.
function paintScene(pen) {
  const { focus, selected } = state;
  pen.fillStyle = PAPER;
  pen.fillRect(0, 0, view.width, view.height);
  project();
  let some = state.nodes.filter((node) => node.inView);
  let lines = state.links.filter(({ from, to }) => from.inView || to.inView);
  if (state.timeline) paintLanes(pen);
  if (!focus || lines.length < QUICK_SCENE) paintLinks(pen, lines, 1);
  paintNodes(pen, some);
  if (focus) {
    pen.globalAlpha = 0.82;
    pen.fillStyle = PAPER;
    pen.fillRect(0, 0, view.width, view.height);
    some = some.filter((node) => focus.has(node)).sort((a, b) => (b === selected) - (a === selected));
    lines = lines.filter(({ from, to }) =>
      selected ? from === selected || to === selected : focus.has(from) && focus.has(to),
    );
    paintLinks(pen, lines, 1.4);
    paintNodes(pen, some);
  }
  paintLabels(pen, some);
  if (state.timeline) paintAxis(pen);
}

function paint() {
  frame = 0;
  const moved = painted && ["x", "y", "scale"].some((name) => painted[name] !== view[name]);
  if (!painted || (moved && state.nodes.length + state.links.length <= QUICK_SCENE)) {
    paintScene(penFor(scene));
    painted = { ...view };
  } else if (moved) {
    clearTimeout(rest);
    rest = setTimeout(repaint, 160);
  }
  const pen = penFor(canvas);
  const ratio = view.scale / painted.scale;
  pen.drawImage(scene, view.x - painted.x * ratio, view.y - painted.y * ratio, view.width * ratio, view.height * ratio);
  for (const node of moved && rest ? [] : [state.selected, hovered]) {
    if (!node?.shown) continue;
    pen.strokeStyle = node.colour;
    pen.lineWidth = 2;
    pen.beginPath();
    pen.arc(node.sx, node.sy, node.sr + 4, 0, 2 * Math.PI);
    pen.stroke();
  }
}

function requestPaint() {
  frame ||= requestAnimationFrame(paint);
}

function repaint() {
  clearTimeout(rest);
  rest = 0;
  painted = null;
  requestPaint();
}
