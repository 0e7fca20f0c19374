// Go to the place that the address names, and take the reader's place along to the other language.
import { ending, inAddress } from "./address.js";

const EYE = 100; // pixels from the window's top to the line that is being read
const topOf = (element) => element.getBoundingClientRect().top;
const cells = [...document.querySelectorAll("article, .bayeslab-cell")];

function heightOf(cell) {
  const next = cells[cells.indexOf(cell) + 1];
  return (next ? topOf(next) : cells[0].getBoundingClientRect().bottom) - topOf(cell);
}

// A figure in view keeps its settings. Otherwise the place is a share of the way down a cell.
function here() {
  const named = document.getElementById(inAddress().name);
  if (named?.matches(".bayeslab-figure") && Math.abs(topOf(named)) < innerHeight * 0.8) return location.hash;
  const cell = cells.findLast((cell) => topOf(cell) <= EYE);
  return cell && scrollY ? ending(cell.id, `down=${((EYE - topOf(cell)) / heightOf(cell)).toFixed(3)}`) : "";
}

function arrive() {
  const { name, query } = inAddress();
  const target = query && document.getElementById(name);
  if (!target) return;
  const down = cells.includes(target) ? Number(new URLSearchParams(query).get("down")) * heightOf(target) : 0;
  scrollBy({ top: topOf(target) + (down || 0) - EYE, behavior: "instant" });
}

export function keepPlace() {
  if (performance.getEntriesByType("navigation")[0]?.type === "navigate") {
    arrive();
    document.fonts.ready.then(arrive);
  }
  addEventListener("hashchange", arrive);
  for (const link of document.querySelectorAll(".bayeslab-editions a")) {
    link.addEventListener("click", () => Object.assign(link, { search: location.search, hash: here() }));
  }
}
