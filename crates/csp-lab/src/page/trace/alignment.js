// Which nodes of two searches lie below the same decisions, and where the searches part.

// Gives such nodes each other as `twin`, and sets `parts` on twins that go on differently.
function align(searches) {
  const numbers = new Map();
  const numberOf = (key) => numbers.get(key) ?? numbers.set(key, numbers.size).get(key);
  const [left, right] = searches.map((search) => byDecisions(search, numberOf));
  for (const [key, nodes] of left) {
    // Restarts can come to the same decisions several times.
    for (const [place, twin] of (right.get(key) ?? []).slice(0, nodes.length).entries()) {
      [nodes[place].twin, twin.twin] = [twin, nodes[place]];
    }
  }
  const goesOwnWay = (node) => node.children.some((child) => !child.twin);
  for (const node of searches.flatMap((search) => search.nodes)) {
    const { twin } = node;
    node.isAlone = !twin;
    node.parts = twin && (twin.outcome !== node.outcome || goesOwnWay(node) || goesOwnWay(twin));
  }
}

// Only first branches count as decisions. The opposite of one that failed is what a stronger
// search would have inferred, so the two still meet again below it.
function byDecisions(search, numberOf) {
  const decided = [];
  return Map.groupBy(search.nodes, (node) => {
    const above = node.parent ? decided[node.parent.id] : "";
    const key = numberOf(`${above} ${node.branch ? search.atomInWords(node.branch) : node.role}`);
    decided[node.id] = node.role === "decision" ? key : above;
    return key;
  });
}

// The step of `other` that belongs beside a moment, and whether it is at the same decisions.
function counterpart(moment, other) {
  const { step, search } = moment;
  const { node } = step;
  if (step.kind === "end") return { place: other.steps.length - 1, isLevel: true };
  const twin = node.twin ?? (step.kind === "solution" ? sameSolution(moment, other) : undefined);
  if (!twin) return { place: search.pathTo(node).findLast((above) => above.twin)?.twin.last, isLevel: false };
  const isSettled = step.place === node.last && node.last > node.first;
  return { place: isSettled ? twin.last : Math.min(twin.first + step.place - node.first, twin.last), isLevel: true };
}

function sameSolution(moment, other) {
  const keyOf = ({ domains, search }) => domains.filter((_, variable) => !search.start.variables[variable].auxiliary).join();
  const solutions = () => other.steps.filter((step) => step.kind === "solution");
  other.bySolution ??= new Map(solutions().map(({ place, node }) => [keyOf(new Moment(other, place)), node]));
  return other.bySolution.get(keyOf(moment));
}

// How the other search relates to a node of this one, if that is worth saying.
function differenceAt({ twin, parts, outcome, isAlone }) {
  if (isAlone) return "Only this search has this node.";
  if (!parts) return "";
  const doing = { failure: "fails", solution: "has a solution", branch: "branches", unfinished: "stops" };
  const contrast = outcome === twin.outcome ? "they go on with different branches" : `this one ${doing[outcome]}, and the other ${doing[twin.outcome]}`;
  return `The searches part here: ${contrast}.`;
}

