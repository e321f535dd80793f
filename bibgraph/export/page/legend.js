// What the map's marks mean, and what made it: under the map, and in a saved picture.

const COMMON_GROUND = 0;
const SPARED = data.ofPeople ? "corpus authors" : "corpus papers";

// Each part is a text, and perhaps the look of a dot before it.
function legendParts(filtersName, filters) {
  const uncoloured = nodes.some((node) => !communities.has(node.community));
  return [
    { text: data.ofPeople ? "author in your corpus" : "in your corpus", look: { corpus: true, colour: data.grey } },
    !nodes.every((node) => node.corpus) && { text: data.directed ? "outside it" : "cited only", look: { colour: data.grey } },
    ...kinds.map((kind) => ({ text: kind, look: { kind, colour: data.grey } })),
    { text: "Size: citing documents." },
    { text: `Colour: a camp of papers with like references, and what they cite${uncoloured ? "; small camps are grey" : ""}.` },
    communities.has(COMMON_GROUND) && { text: "cited across camps", look: communities.get(COMMON_GROUND) },
    { text: `Link: ${data.linkMeans}.` },
    { text: data.directed ? `Arrow, where there is room: to the cited ${data.noun}.` : "Links have no direction." },
    { text: `Weight, as width: ${data.weightMeans}.` },
    { text: `${filtersName}: ${filters.join("; ") || "none"}.` },
  ].filter(Boolean);
}

function sliderFilters() {
  return [
    state.minCited > sliders.cited.steps[0] && `cited by at least ${number(state.minCited)}, except ${SPARED}`,
    state.minWeight > sliders.weight.steps[0] && `weight at least ${number(state.minWeight)}`,
  ].filter(Boolean);
}

function showLegend() {
  const parts = legendParts("Export filters", data.filters).map(({ text, look }) => element("span", "", look && dot(look), text));
  byId("legend").replaceChildren(...parts.flatMap((part) => [part, " "]));
  byId("spared").textContent = `Spares ${SPARED}, however little they are cited.`;
  byId("empty").textContent = data.whyEmpty;
  byId("empty").hidden = !data.whyEmpty;
}
