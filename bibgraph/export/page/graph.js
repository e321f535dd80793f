// The data, and which part of it is shown. The scripts of this folder are joined into one.

const data = JSON.parse(document.getElementById("data").textContent);
const fold = (text) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/ß/g, "ss").replace(/([aou])e/g, "$1");

const nodes = data.nodes.map((node) => ({
  ...node,
  colour: data.palette[node.community - 1] ?? data.grey,
  mapX: node.x,
  mapY: node.y,
  links: [],
  shown: true,
}));
const links = data.links.map(([from, to, weight]) => ({ from: nodes[from], to: nodes[to], weight }));
for (const link of links) {
  link.from.citing = data.directed;
  link.from.links.push(link);
  if (link.to !== link.from) link.to.links.push(link);
}
const byKey = new Map(nodes.map((node) => [node.key, node]));

// Labels go to the most cited nodes first. A corpus paper ranks higher the more it shares.
for (const node of nodes) {
  const shared = node.links.filter((link) => link.to.cited > 1).length;
  node.prominence = node.cited + (node.corpus ? 1.5 + Math.log10(1 + shared) : 0);
}
const ranked = [...nodes].sort((a, b) => b.prominence - a.prominence);

const state = {
  minCited: 0,
  minWeight: 0,
  timeline: false,
  selected: null,
  focus: null, // a set of nodes that stand out while the others fade
  nodes: ranked,
  links,
};

const otherEnd = (link, node) => (link.from === node ? link.to : link.from);

// A node is shown if it passes the filters and keeps a link. Corpus papers always are, and so is
// the selected node with all its neighbours.
function applyFilters() {
  const { minCited, minWeight, selected } = state;
  const passes = (node) => node.corpus || node.citing || node.cited >= minCited;
  state.links = links.filter(
    ({ from, to, weight }) =>
      weight >= minWeight && (from === selected || to === selected || (passes(from) && passes(to))),
  );
  for (const node of nodes) {
    node.shown = node.corpus || node === selected || (!node.links.length && passes(node));
  }
  for (const { from, to } of state.links) from.shown = to.shown = true;
  state.nodes = ranked.filter((node) => node.shown);
}

// The lowest number of citing documents that leaves a map which can be taken in at a glance.
function readableMinCited(steps) {
  const left = (least) => nodes.filter((node) => !node.corpus && !node.citing && node.cited >= least).length;
  let step = 0;
  while (left(steps[step]) > 400 && left(steps[step + 1]) >= 20) step++;
  return step;
}

function search(text) {
  const words = fold(text).split(/[\s,]+/).filter(Boolean);
  const has = (folded) => words.every((word) => folded.includes(word));
  for (const node of nodes) {
    node.foldedKey ??= fold(node.key);
    node.foldedText ??= fold(`${node.key} ${node.authors ?? ""} ${node.title ?? ""}`);
  }
  const found = ranked.filter((node) => has(node.foldedText));
  return found.sort((a, b) => has(b.foldedKey) - has(a.foldedKey));
}
