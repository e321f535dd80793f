// The timeline: years from left to right, and one lane for each community.

const timeline = { ticks: [], lanes: [] };

// Crowded years get more room and empty centuries little, so the axis is not linear.
function yearColumns(shown, width) {
  const groups = groupBy(nodes, (node) => node.year ?? Infinity);
  const crowds = groupBy(shown, (node) => node.year ?? Infinity);
  const columns = new Map();
  let x = 0;
  let last = null;
  for (const year of [...groups.keys()].sort((a, b) => a - b)) {
    const room = crowds.has(year) ? Math.sqrt(crowds.get(year).length) : 0;
    if (room && last !== null) x += Math.min(0.5 * Math.log2(year - last), 3);
    columns.set(year, { x: x + room / 2, room });
    x += room;
    if (room) last = year;
  }
  for (const column of columns.values()) {
    column.x *= width / (x || 1);
    column.room *= width / (x || 1);
  }
  return columns;
}

// Only the sliders bear on the places, so that nothing moves when a click brings in more nodes.
function placeOnTimeline(aspect) {
  const shown = nodes.filter((node) => node.kept);
  const area = shown.reduce((sum, node) => sum + (2 * node.r + 30) ** 2, 0);
  const height = Math.sqrt((2.5 * area || 1) / aspect);
  const columns = yearColumns(shown, height * aspect);
  timeline.ticks = [...columns].filter(([, { room }]) => room).map(([year, { x }]) => ({ year, x }));

  const laneOf = (node) => (communities.has(node.community) ? node.community : nodes.length + 1);
  const crowds = groupBy(shown, laneOf);
  const share = (lane) => (crowds.get(lane)?.length ?? 0) ** 0.7;
  const total = [...crowds.keys()].reduce((sum, lane) => sum + share(lane), 0) || 1;
  let top = 0;
  timeline.lanes = [];
  for (const [lane, members] of [...groupBy(ranked, laneOf)].sort((a, b) => a[0] - b[0])) {
    const depth = (height * share(lane)) / total;
    const inOrder = members.sort((a, b) => b.kept - a.kept || (a.year ?? 1e4) - (b.year ?? 1e4));
    inOrder.forEach((node, index) => {
      // Steps of the golden ratio keep neighbours in time far apart in height.
      node.x = columns.get(node.year ?? Infinity).x;
      node.y = top + depth * (0.1 + 0.8 * ((0.5 + index * 0.381966) % 1));
    });
    if (depth) timeline.lanes.push({ top, depth, colour: members[0].colour });
    top += depth;
  }
}

function placeOnMap() {
  for (const node of nodes) [node.x, node.y] = [node.mapX, node.mapY];
}
