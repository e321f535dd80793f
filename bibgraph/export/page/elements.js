// The parts that panels are made of. Everything from the graph enters as text, never as markup.

const ROWS_AT_ONCE = 60;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

const number = (value) => value.toLocaleString("en", { maximumSignificantDigits: value < 1 ? 2 : 9 });
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const countedNodes = (count) => `${number(count)} ${count === 1 ? data.noun : data.nouns}`;

function button(className, action, ...children) {
  const made = element("button", className, ...children);
  made.onclick = action;
  return made;
}

function dot({ corpus, colour, kind = "" }) {
  const made = element("i", corpus ? "dot ringed" : `dot ${kind}`);
  made.style.background = colour;
  return made;
}

// Without an action, the row stands for something that is not on this map.
function row(look, text, detail, figure, action) {
  const lines = element("span", "text", text, detail && element("small", "", detail));
  const parts = [look && dot(look), lines, element("span", "number", figure)];
  return action ? button("row", action, ...parts) : element("div", "row", ...parts);
}

// A heading and its items, the first of them at once and the rest on request.
function section(heading, items, render, atFirst = ROWS_AT_ONCE) {
  if (!items.length) return null;
  const made = element("section", "", element("h3", "", heading));
  const extend = (from, to) => {
    const rows = items.slice(from, to).flatMap(render);
    made.append(...rows);
    const showMore = () => {
      made.lastChild.remove();
      state.opened[heading] = to + ROWS_AT_ONCE;
      extend(to, to + ROWS_AT_ONCE)[0].focus({ preventScroll: true });
    };
    if (to < items.length) made.append(button("back", showMore, `Show more (${number(items.length - to)})`));
    return rows;
  };
  extend(0, state.opened[heading] ?? atFirst);
  return made;
}
