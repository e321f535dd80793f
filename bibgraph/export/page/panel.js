// The side panel: the overview, a list, or one node.

const panel = byId("panel");
const OVERVIEW_ROWS = 8;

const nodeRow = (node, figure, detail = node.title) => row(node, node.key, detail, figure, () => select(node, true));
const mentionsText = (mentions) => (mentions ? counted(mentions, "mention") : "listed only");
const weightText = ({ weight }) => (data.weightUnit ? counted(weight, data.weightUnit) : `weight ${number(weight)}`);

function paperRow(paper, figure) {
  const [key, title] = data.papers[paper];
  return !data.ofPeople && byKey.has(key) ? nodeRow(byKey.get(key), figure) : row(null, key, title, figure);
}

function fill(...children) {
  panel.replaceChildren(...children.filter(Boolean));
}

function wayBack() {
  const back = history.state?.depth > 0 && button("back", () => history.back(), "← Back");
  return element("nav", "", back, button("back", clear, "Overview"));
}

function showOverview() {
  const communityRow = (community) => {
    const { name, members, colour } = community;
    const own = members.filter((node) => node.corpus).length;
    const detail = own > 0 && `${number(own)} in your corpus`;
    return row({ colour }, name, detail, number(members.length), () => go({ community }));
  };
  const pairRow = (link) => nodeRow(link.from, weightText(link), `with ${link.to.key}`);
  const mostCited = (kind) => {
    const top = mostCitedFirst(nodes.filter((node) => node.cited && node.kind === kind)).slice(0, OVERVIEW_ROWS);
    return section(`Most cited${kind ? ` ${kind}s` : ""}, by documents`, top, (node) => nodeRow(node, number(node.cited)));
  };
  fill(
    !data.directed && section("Strongest links", links.slice(0, OVERVIEW_ROWS / 2), pairRow),
    ...[undefined, ...kinds].map(mostCited),
    section("Camps", [...communities.values()], communityRow),
    section("About this map", data.notes, (note) => element("p", "soft", note)),
  );
}

function showList(heading, members) {
  const rows = section(heading, members, (node) => nodeRow(node, `cited by ${number(node.cited)}`));
  fill(wayBack(), rows ?? element("p", "soft", "Nothing matches."));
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

const campLink = (community) =>
  community && row(community, community.id === COMMON_GROUND ? community.name : `Camp: ${community.name}`, "", "", () => go({ community }));

function facts(node) {
  return [
    node.corpus && (data.ofPeople ? "An author in your corpus." : "In your corpus."),
    node.kind && `A ${node.kind}.`,
    node.cited > 0 && `Cited by ${counted(node.cited, "document")}, with ${counted(node.mentions, "mention")}.`,
    node.left_out > 0 && `The filters leave out ${counted(node.left_out, "other citing document")}.`,
    node.citescore && `Its journal has CiteScore ${number(node.citescore)}.`,
    node.sjr && `Its journal has SJR ${number(node.sjr)}.`,
  ];
}

// The rows add up to the node's totals. A citing paper need not be on the map.
function citedBy(node) {
  const rows = ([paper, mentions, quotes = []]) => [paperRow(paper, mentionsText(mentions)), ...quotes.map(quotation)];
  const made = section("Cited by", node.citers, rows);
  const documents = node.cited - node.citers.length;
  if (!documents) return [made];
  const mentions = node.citers.reduce((rest, citer) => rest - citer[1], node.mentions);
  const rest = `The page has no room for ${counted(documents, "citing document")}, with ${counted(mentions, "mention")}.`;
  return [made, element("p", "soft", rest)];
}

function linkSections(node) {
  const linkRow = (link) => nodeRow(otherEnd(link, node), weightText(link));
  const outgoing = node.links.filter((link) => link.from === node);
  if (!data.directed) return [section(data.linkHeading, node.links, linkRow), ...citedBy(node)];
  if (data.ofPeople) {
    const incoming = node.links.filter((link) => link.to === node);
    return [
      ...citedBy(node),
      section("Authors who cite them", incoming, linkRow),
      section(data.linkHeading, outgoing, linkRow),
    ];
  }
  const citationRow = (link) => {
    const citer = link.to.citers.find(([paper]) => data.papers[paper][0] === node.key);
    return citer ? nodeRow(link.to, mentionsText(citer[1])) : linkRow(link);
  };
  return [...citedBy(node), section(data.linkHeading, outgoing, citationRow)];
}

function showNode(node) {
  fill(
    wayBack(),
    element("h2", "", node.key),
    node.reference && element("p", "reference", node.reference),
    node.doi && doiLink(node.doi),
    element("p", "soft", facts(node).filter(Boolean).join(" ")),
    campLink(communities.get(node.community)),
    receptionChart(node),
    passagesChart(node),
    section("Works", node.written ?? [], (paper) => paperRow(paper, ""), OVERVIEW_ROWS / 2),
    ...linkSections(node),
  );
}
