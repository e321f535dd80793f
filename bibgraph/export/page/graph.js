// The data, and which part of it is shown. The scripts of this folder are joined into one.

const READABLE = { nodes: 400, links: 3000, fewest: 20 };

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

const communities = new Map(data.camps.map((camp) => [camp.id, camp]));
const nodes = data.nodes.map((node) => ({
  ...node,
  colour: communities.get(node.community)?.colour ?? data.grey,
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
const mostCitedFirst = (some) => [...some].sort((a, b) => b.cited - a.cited);

for (const camp of communities.values()) camp.members = mostCitedFirst(nodes.filter((node) => node.community === camp.id));
const kinds = ["case", "statute"].filter((kind) => nodes.some((node) => node.kind === kind));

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
  // The panel shows the first of these three that is set, or else the overview.
  selected: null,
  community: null,
  query: "",
  opened: {}, // by heading, how many rows of a long section are shown
  focus: null, // a set of nodes that stand out while the others fade
  kept: 0, // how many nodes the sliders leave
  nodes: ranked,
  links,
};

const otherEnd = (link, node) => (link.from === node ? link.to : link.from);
const isSpared = (node) => node.corpus || node.citing;
const passes = (node, minCited) => isSpared(node) || node.cited >= minCited;

// A node is `kept` if it passes the sliders and keeps a link; corpus papers always are. It is also
// shown while it is in focus.
function applyFilters() {
  const { minCited, minWeight, focus } = state;
  const heavy = links.filter((link) => link.weight >= minWeight);
  for (const node of nodes) node.kept = node.corpus || (!node.links.length && passes(node, minCited));
  for (const { from, to } of heavy) if (passes(from, minCited) && passes(to, minCited)) from.kept = to.kept = true;
  for (const node of nodes) node.shown = node.kept || Boolean(focus?.has(node));
  state.kept = nodes.filter((node) => node.kept).length;
  state.nodes = ranked.filter((node) => node.shown);
  state.links = heavy.filter(({ from, to }) => from.shown && to.shown);
}

// The lowest number of citing documents that leaves a map which can be taken in at a glance.
function readableMinCited(steps) {
  const left = (least) => nodes.filter((node) => !isSpared(node) && node.cited >= least).length;
  const linksLeft = (least) => links.filter(({ from, to }) => passes(from, least) && passes(to, least)).length;
  const crowded = (least) => left(least) > READABLE.nodes || linksLeft(least) > READABLE.links;
  let step = 0;
  while (left(steps[step + 1]) >= READABLE.fewest && crowded(steps[step])) step++;
  return steps[step];
}
