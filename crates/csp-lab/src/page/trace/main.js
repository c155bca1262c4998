// The panes, one for each trace, and the keys that move through them.

const ENDINGS = {
  "solution-limit": "The search stopped once it had the solutions asked for.",
  "time-limit": "The time limit stopped this search.",
  "node-limit": "The node limit stopped this search.",
  interrupted: "This search was interrupted.",
};

// Each takes a pane, and gives the step to go to, or nothing to stay.
const seek = (kind) => ({ search, place }) => search.steps.findIndex((step, at) => at > place && step.kind === kind);
const seekBack = (kind) => ({ search, place }) => search.steps.findLastIndex((step, at) => at < place && step.kind === kind);
const MOVES = {
  nextStep: ({ place }) => place + 1,
  previousStep: ({ place }) => place - 1,
  nextNode: ({ search, node, place }) => (place < node.last ? node.last : search.nodes[node.id + 1]?.last),
  previousNode: ({ search, node }) => search.nodes[node.id - 1]?.last ?? 0,
};
const KEYS = {
  ArrowRight: MOVES.nextStep,
  ArrowLeft: MOVES.previousStep,
  ArrowDown: MOVES.nextNode,
  ArrowUp: MOVES.previousNode,
  s: seek("solution"),
  S: seekBack("solution"),
  x: seek("failure"),
  X: seekBack("failure"),
  p: ({ node }) => node.parent?.last,
  f: ({ tree, node }) => tree.toggle(node),
  u: ({ tree, node }) => tree.unfold([node]),
  Home: () => 0,
  End: ({ search }) => search.steps.length - 1,
};

class Pane {
  place = 0;

  constructor(search, element) {
    Object.assign(this, { search, element });
    const { start, end } = search;
    const totals = [counted(end.nodes, "node"), counted(end.failures, "failure"), counted(end.solutions, "solution")];
    const cut = `This trace is cut: the search has over ${counted(BigInt(start.max_steps), "step")}, and goes on past the last node here.`;
    this.part("h2").textContent = Object.entries(start.settings).map(settingInWords).join(", ") || "default strategy";
    this.part(".totals").textContent = totals.join(" · ");
    this.part(".notice").textContent = end.status === "cut" ? cut : ENDINGS[end.status];
    this.part(".notice").hidden = end.status === "complete";
    this.part("input").max = search.steps.length - 1;

    this.tree = new Tree(search, this.part(".tree"), (node) => this.go(node.last));
    this.part("input").addEventListener("input", ({ target }) => this.go(Number(target.value)));
    element.addEventListener("click", ({ target }) => {
      const { move, step } = target.closest("[data-move], [data-step]")?.dataset ?? {};
      if (move) this.move(MOVES[move]);
      if (step) this.go(Number(step));
    });
  }

  part(selector) {
    return this.element.querySelector(selector);
  }

  get node() {
    return this.search.steps[this.place].node;
  }

  move(choose) {
    if (this.search.steps.length) this.go(choose(this));
  }

  // Any place that is not a step only draws the pane again.
  go(wanted) {
    const { search } = this;
    if (!search.steps.length) return;
    if (search.steps[wanted]) this.place = wanted;
    const { place, node } = this;
    const state = search.stateAt(place);
    const isSettled = !["node", "change"].includes(state.current.kind);
    this.part("input").value = place;
    this.part(".position").textContent = `node ${node.id} · depth ${node.depth} · step ${place}`;
    this.part(".domains").className = `card domains ${isSettled ? node.outcome : ""}`;
    keepingScroll(this.part(".domains"), drawDomains(search, state), ".touched");
    // The sentence goes first, since its length decides how much of the list is in sight.
    setChildren(this.part(".now"), sentence(search, state));
    keepingScroll(this.part("ol"), listSteps(search, place), ".current");
    this.tree.show(node);
  }
}

// Fills a box, and scrolls it only if the marked child would be out of sight.
function keepingScroll(box, children, marker) {
  const { scrollTop } = box;
  setChildren(box, children).scrollTop = scrollTop;
  const [frame, marked] = [box, box.querySelector(marker)].map((element) => element?.getBoundingClientRect());
  if (marked && (marked.top < frame.top || marked.bottom > frame.bottom)) {
    box.scrollTop += marked.top - frame.top - frame.height / 2;
  }
}

const searches = readData().map((lines) => new Search(lines));
const [main, together] = [document.querySelector("main"), document.querySelector("#together input")];
const title = [...new Set(searches.map((search) => search.start.problem))].join(" and ");
document.title = document.querySelector("h1").textContent = title;
main.classList.toggle("pair", searches.length > 1);
together.parentElement.hidden = searches.length < 2;
// All panes are in place before any is built, since a tree unfolds to the width that it gets.
setChildren(main, searches.map(() => document.getElementById("pane").content.cloneNode(true)));
const panes = searches.map((search, place) => new Pane(search, main.children[place]));

function activate(chosen) {
  for (const pane of panes) pane.element.classList.toggle("active", pane === chosen);
}

// The address names the steps, so that a link opens the page at one moment of the search.
function followAddress() {
  const places = location.hash.slice(1).split(",");
  panes.forEach((pane, place) => pane.go(Number(places[place] ?? 0)));
}

for (const pane of panes) pane.element.addEventListener("pointerdown", () => activate(pane));
together.addEventListener("change", () => main.classList.toggle("apart", !together.checked));
addEventListener("hashchange", followAddress);
addEventListener("resize", () => panes.forEach((pane) => pane.go()));
addEventListener("keydown", (event) => {
  const letter = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
  const move = KEYS[letter] ?? KEYS[event.key.toLowerCase()] ?? KEYS[event.key];
  if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  for (const pane of panes) if (together.checked || pane.element.matches(".active")) pane.move(move);
});
activate(panes[0]);
followAddress();
