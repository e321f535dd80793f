// The side panel. Everything from the graph enters the page as text, never as markup.

const panel = document.getElementById("panel");
const ROWS_AT_ONCE = 60;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

const number = (value) => value.toLocaleString("en", { maximumSignificantDigits: value < 1 ? 2 : 9 });
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

function row(look, text, detail, figure, action) {
  const dot = element("i", look.corpus ? "dot ringed" : "dot");
  dot.style.background = look.colour;
  const lines = element("span", "text", text, detail && element("small", "", detail));
  const button = element("button", "row", dot, lines, element("span", "number", figure));
  button.onclick = action;
  return button;
}

const nodeRow = (node, figure) => row(node, node.key, node.title, figure, () => select(node, true));

// A heading and its items, the first of them at once and the rest on request.
function section(heading, items, render) {
  if (!items.length) return null;
  const made = element("section", "", element("h3", "", heading));
  const extend = (from) => {
    made.append(...items.slice(from, from + ROWS_AT_ONCE).flatMap(render));
    if (from + ROWS_AT_ONCE >= items.length) return;
    const more = element("button", "back", `Show more (${number(items.length - from - ROWS_AT_ONCE)})`);
    more.onclick = () => {
      more.remove();
      extend(from + ROWS_AT_ONCE);
    };
    made.append(more);
  };
  extend(0);
  return made;
}

function fill(...children) {
  panel.replaceChildren(...children.filter(Boolean));
  panel.scrollTop = 0;
}

function backButton() {
  const button = element("button", "back", "← Overview");
  button.onclick = clear;
  return button;
}

function showOverview() {
  const communities = [...groupBy(nodes, (node) => node.community)]
    .filter(([community, members]) => community <= data.palette.length && members.length > 1)
    .sort((a, b) => a[0] - b[0]);
  const communityRow = ([, members]) => {
    const [first, ...next] = members.slice(0, 3).map((node) => node.key);
    const look = { colour: members[0].colour };
    return row(look, `Around ${first}`, next.join(" · "), number(members.length), () => showCommunity(members));
  };
  const mostCited = nodes.filter((node) => node.cited).slice(0, 8);
  fill(
    section("Most cited, by documents", mostCited, (node) => nodeRow(node, number(node.cited))),
    section("Communities", communities, communityRow),
    section("About this map", data.notes, (note) => element("p", "soft", note)),
  );
}

function showList(heading, members) {
  const rows = section(heading, members, (node) => nodeRow(node, number(node.cited)));
  fill(backButton(), rows ?? element("p", "soft", "Nothing matches."));
}

function quotation([sentence, page]) {
  return element("blockquote", "", data.sentences[sentence], page && element("span", "soft", ` PDF page ${page}`));
}

function doiLink(doi) {
  const link = element("a", "", `doi:${doi}`);
  link.href = `https://doi.org/${doi.split("/").map(encodeURIComponent).join("/")}`;
  link.target = "_blank";
  link.rel = "noreferrer";
  return element("p", "", link);
}

function showNode(node) {
  const quotes = new Map(node.quotes);
  const linkRow = (link) => nodeRow(otherEnd(link, node), `×${number(link.weight)}`);
  const incoming = data.directed ? node.links.filter((link) => link.to === node) : [];
  const others = node.links.filter((link) => !data.directed || link.from === node);

  // A paper that cites this work need not be on the map, as in a map of co-citation.
  const citing = new Map([...incoming.map((link) => link.from.key), ...quotes.keys()].map((key) => [key, null]));
  for (const link of incoming) citing.set(link.from.key, link);
  const citingRows = ([key, link]) => [
    link ? linkRow(link) : byKey.has(key) ? nodeRow(byKey.get(key), "") : element("p", "", key),
    ...(quotes.get(key) ?? []).map(quotation),
  ];
  const facts = [
    node.corpus && "In your corpus.",
    node.cited > 0 && `Cited by ${counted(node.cited, "document")}, with ${counted(node.mentions, "mention")}.`,
    node.citescore && `Its journal has CiteScore ${number(node.citescore)}.`,
    node.sjr && `Its journal has SJR ${number(node.sjr)}.`,
  ];
  fill(
    backButton(),
    element("h2", "", node.key),
    element("p", "reference", node.reference),
    node.doi && doiLink(node.doi),
    element("p", "soft", facts.filter(Boolean).join(" ")),
    section("Cited by", [...citing], citingRows),
    section(data.linkHeading, others, linkRow),
  );
}
