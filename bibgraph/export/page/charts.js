// The panel's bar charts: which passages of a work are cited, and in which years.

const FEWEST_BARS = 3;
const TOP_PASSAGES = 3;
const BAR_GAPS_UP_TO = 70; // bars
const LONGEST_LULL = 10; // years without a document; the axis skips more

// Each bar has a label, a value, perhaps a `whole` that stands pale behind it, and a text.
function barChart(bars, colour, summary) {
  const highest = bars.reduce((most, { value, whole = 0 }) => Math.max(most, value, whole), 0);
  const plot = element("div", bars.length > BAR_GAPS_UP_TO ? "plot" : "plot spaced");
  const reading = element("p", "reading", summary);
  for (const { value, whole, skip } of bars) {
    const column = plot.appendChild(element("span", skip && "skip"));
    for (const [height, background] of [[whole, ""], [value, colour]].filter(([height]) => height)) {
      Object.assign(column.appendChild(element("i")).style, { height: `${(100 * height) / highest}%`, background });
    }
  }
  const point = (index) => {
    plot.querySelector(".pointed")?.classList.remove("pointed");
    plot.children[index]?.classList.add("pointed");
    reading.textContent = bars[index]?.text ?? summary;
  };
  plot.onpointerdown = plot.onpointermove = ({ clientX }) => {
    point([...plot.children].findIndex((column) => column.getBoundingClientRect().right >= clientX));
  };
  plot.onpointerleave = ({ pointerType }) => pointerType === "mouse" && point(-1);
  plot.setAttribute("role", "img");
  plot.setAttribute("aria-label", summary);
  plot.dataset.highest = number(highest);
  const axis = element("div", "axis", element("span", "", bars[0].label), element("span", "", bars.at(-1).label));
  return [plot, axis, reading];
}

// The chart, and its figures as rows for whoever opens them.
function chartSection(heading, chart, listName, items, render) {
  const list = element("details", "", element("summary", "", `List of ${listName}`));
  const fillList = () => list.childElementCount === 1 && list.append(...items.flatMap(render));
  list.open = !chart || Boolean(state.opened[heading]);
  if (list.open) fillList();
  list.ontoggle = () => {
    state.opened[heading] = list.open;
    if (list.open) fillList();
  };
  return element("section", "chart", element("h3", "", heading), ...(chart || []), list);
}

function passagesChart({ passages, colour }) {
  if (!passages) return null;
  const bars = passages.map(([label, value, documents, papers]) => ({
    label,
    value,
    citing: papers.map((paper) => data.papers[paper][0]).join(", "),
    text: `${label}: ${counted(value, "mention")} in ${counted(documents, "document")}`,
  }));
  const top = bars.filter(({ value }) => value > 1).sort((a, b) => b.value - a.value).slice(0, TOP_PASSAGES);
  const most = top.length ? ` Most: ${top.map(({ label, value }) => `${label} (${number(value)})`).join(", ")}.` : "";
  const chart = bars.length >= FEWEST_BARS && barChart(bars, colour, `Mentions, in the work’s order.${most}`);
  const passageRow = ({ label, value, citing }) => row(null, label, citing, counted(value, "mention"));
  return chartSection("Passages", chart, counted(bars.length, "passage"), bars, passageRow);
}

// From the work's own year, or the corpus's first, to the corpus's last.
function receptionChart({ reception = [], cited, colour, year: published }) {
  if (!reception.length || cited < 2) return null;
  const corpus = new Map(data.corpusByYear);
  const years = new Map(reception.map(([year, ...figures]) => [year, figures]));
  const since = [...corpus.keys()].filter((year) => !(year < published));
  const dated = [...new Set([...years.keys(), ...since])].sort((a, b) => a - b);
  const yearBar = (year) => {
    const [label, whole] = [`${year}`, corpus.get(year)];
    const [value = 0, mentions = 0, share] = years.get(year) ?? [];
    const ofCorpus = share ? `${Math.round(100 * share)}% of that year’s corpus` : "";
    const figures = value ? `${counted(value, "document")}, ${counted(mentions, "mention")}` : whole ? "not cited" : "no documents";
    return { label, value, whole, figures, ofCorpus, text: `${label}: ${[figures, ofCorpus].filter(Boolean).join("; ")}` };
  };
  const bars = dated.flatMap((year, index) => {
    const step = (dated[index + 1] ?? year + 1) - year;
    if (step <= LONGEST_LULL) return Array.from({ length: step }, (_, later) => yearBar(year + later));
    return [yearBar(year), { value: 0, skip: true, text: `${year + 1}–${year + step - 1}: no documents` }];
  });
  const undated = bars.reduce((rest, { value }) => rest - value, cited);
  const summary = `Citing documents by year; pale, the corpus.${undated ? ` Not drawn: ${number(undated)} undated.` : ""}`;
  const chart = bars.length >= FEWEST_BARS && barChart(bars, colour, summary);
  const yearRow = ({ label, ofCorpus, figures }) => row(null, label, ofCorpus, figures);
  const citing = bars.filter(({ value }) => value);
  return chartSection("Reception", chart, counted(citing.length, "year"), citing, yearRow);
}
