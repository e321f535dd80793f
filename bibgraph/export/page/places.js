// Going from one view to another. Each has an address, and a place in the browser's history.

const SETTLE_MILLISECONDS = 300; // Safari refuses a page that rewrites its address too often

let remembering = 0;

// On a phone the whole side scrolls, and elsewhere only the panel.
const scroller = () => (getComputedStyle(panel).overflowY === "auto" ? panel : byId("side"));

function address() {
  const { selected, community, query, timeline, minCited, minWeight } = state;
  const middle = [(view.width / 2 - view.x) / view.scale, (view.height / 2 - view.y) / view.scale];
  const parts = {
    [data.noun]: selected?.key,
    camp: community && `${community.id}`,
    search: query,
    layout: timeline && "timeline",
    cited: minCited !== sliders.cited.usual && minCited,
    weight: minWeight !== sliders.weight.usual && minWeight,
    at: (view.moved || state.focus) && [...middle, view.scale].map((value) => +value.toPrecision(7)).join("_"),
  };
  return `#${new URLSearchParams(Object.entries(parts).filter(([, value]) => value))}`;
}

function remember() {
  clearTimeout(remembering);
  const place = { depth: history.state?.depth ?? 0, scroll: scroller().scrollTop, opened: state.opened };
  history.replaceState(place, "", address());
}

function rememberSoon() {
  clearTimeout(remembering);
  remembering = setTimeout(remember, SETTLE_MILLISECONDS);
}

// Show what `state` names, on the map and in the panel.
function show() {
  const { selected, community, query } = state;
  const members = community?.members ?? (query.trim() ? search(query) : null);
  if (selected) showNode(selected);
  else if (community) showList(community.name, members);
  else if (members) showList(`${countedNodes(members.length)} found`, members);
  else showOverview();
  state.focus = members && new Set(members);
  if (byId("search").value !== query) byId("search").value = query;
  document.title = [selected?.key ?? community?.name, data.title].filter(Boolean).join(" · ");
  refresh();
}

// A search that goes on replaces the one before it in the history.
function go({ selected = null, community = null, query = "" }, bringIntoView = true) {
  const same = selected === state.selected && community === state.community && !query === !state.query;
  if (!same) {
    remember();
    history.pushState({ depth: history.state.depth + 1 }, "");
  }
  const fromPanel = panel.contains(document.activeElement);
  Object.assign(state, { selected, community, query, opened: {} });
  show();
  if (bringIntoView && state.focus) fit([...state.focus]);
  else if (bringIntoView && !view.moved) fit();
  const side = scroller();
  side.scrollTop = 0;
  if (selected || community) side.scrollTop = panel.getBoundingClientRect().top - side.getBoundingClientRect().top;
  if (fromPanel) panel.focus({ preventScroll: true });
  if (same) rememberSoon();
  else remember();
}

// On the timeline, the years stay where they are unless the node is out of sight.
const select = (node, bringIntoView) => go({ selected: node }, bringIntoView && !(state.timeline && node.inView));
const clear = () => go({}, false);

// Take up the view that the address names. What this map lacks is passed over.
function restore() {
  const parts = new URLSearchParams(location.hash.slice(1));
  state.selected = byKey.get(parts.get(data.noun)) ?? null;
  state.community = communities.get(parseInt(parts.get("camp"))) ?? null;
  state.query = parts.get("search") ?? "";
  state.opened = history.state?.opened ?? {};
  for (const [name, slider] of Object.entries(sliders)) slider.set(+parts.get(name) || slider.usual);
  show();
  setLayout(parts.get("layout") === "timeline");
  const [x, y, scale] = (parts.get("at") ?? "").split("_").map(Number);
  if (Number.isFinite(x + y + scale) && scale > 0) centre(x, y, scale);
  else if (state.focus) fit([...state.focus]);
  scroller().scrollTop = history.state?.scroll ?? 0;
}
