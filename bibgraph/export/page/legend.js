// What the map's marks mean, and what made it: under the map, and in a saved picture.

const SPARED = `Spares ${data.ofPeople ? "corpus authors" : "corpus papers"}, however little they are cited.`;

// Each part is a text, and perhaps the look of a dot before it.
function legendParts(moreFilters = []) {
  const filters = [...data.filters, ...moreFilters];
  return [
    { text: data.ofPeople ? "author in your corpus" : "in your corpus", look: { corpus: true, colour: data.grey } },
    !nodes.every((node) => node.corpus) && { text: data.directed ? "outside it" : "cited only", look: { colour: data.grey } },
    { text: "Size: citing documents." },
    { text: `Colour: a community of closely linked ${data.noun}s.` },
    { text: `Link: ${data.linkMeans}.` },
    { text: data.directed ? `Arrow: points to the cited ${data.noun}.` : "Links have no direction." },
    { text: `Weight, as width: ${data.weightMeans}.` },
    { text: `Filters${moreFilters.length ? "" : " of this export"}: ${filters.join("; ") || "none"}.` },
  ].filter(Boolean);
}

function sliderFilters() {
  const spared = data.ofPeople ? "corpus authors" : "corpus papers";
  return [
    state.minCited > sliders.cited.steps[0] && `cited by at least ${number(state.minCited)}, except ${spared}`,
    state.minWeight > sliders.weight.steps[0] && `weight at least ${number(state.minWeight)}`,
  ].filter(Boolean);
}

function showLegend() {
  const parts = legendParts().map(({ text, look }) => element("span", "", look && dot(look), text));
  byId("legend").replaceChildren(...parts.flatMap((part) => [part, " "]));
  byId("spared").textContent = SPARED;
  byId("empty").textContent = data.whyEmpty;
  byId("empty").hidden = !data.whyEmpty;
}
