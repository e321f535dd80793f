// A click on a highlight shows the report's cards for it, and outlines every place of those works.

"use strict";
const chosen = document.getElementById("chosen");
const marks = [...document.querySelectorAll("[data-cards]")];

function choose(name) {
  const ids = marks.find((mark) => mark.dataset.name === name)?.dataset.cards.split(" ") ?? [];
  const cards = ids.map((id) => document.getElementById(id).cloneNode(true));
  for (const card of cards) card.removeAttribute("id");
  document.getElementById("cards").replaceChildren(...cards);
  chosen.hidden = !cards.length;
  for (const mark of marks) {
    mark.classList.toggle("same", mark.dataset.cards.split(" ").some((id) => ids.includes(id)));
    mark.classList.toggle("here", mark.dataset.name === name);
  }
}

function follow() {
  const name = location.hash.slice(1);
  choose(name);
  if (!chosen.hidden) document.getElementById(name).scrollIntoView({ block: "center" });
}

// A link within the page is a step in the history, so that Back returns to the citation.
addEventListener("click", (event) => {
  const mark = event.target.closest("[data-cards]");
  const link = event.target.closest(".card a");
  if (!mark && !link) return;
  event.preventDefault();
  if (mark) {
    history.replaceState(null, "", `#${mark.dataset.name}`);
    choose(mark.dataset.name);
  } else {
    history.pushState(null, "", link.hash);
    follow();
  }
});
addEventListener("popstate", follow);
addEventListener("keydown", ({ key }) => key === "Escape" && choose(null));
document.getElementById("close").onclick = () => choose(null);
document.getElementById("scans").hidden = !document.querySelector(".scan");
follow();
