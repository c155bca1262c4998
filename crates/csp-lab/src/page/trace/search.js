// A trace as a tree of nodes and a list of steps, and the domains after any step.
// Values are BigInts, and a set of them is a list of [first, last] runs.

const SIGNS = { "=": "=", "!=": "≠", "<=": "≤", ">=": "≥" };
const SOURCES = {
  assumption: "an assumption",
  objective: "the bound on the objective",
  probe: "a failed probe",
  nogoods: "a learned nogood",
};
const BEYOND = 1n << 64n;

const readRuns = (runs) => runs.map((run) => run.map(BigInt));
const sizeOf = (runs) => runs.reduce((sum, [first, last]) => sum + last - first + 1n, 0n);
const holds = (runs, value) => runs.some(([first, last]) => first <= value && value <= last);
const onlyValue = (runs) => (sizeOf(runs) === 1n ? runs[0][0] : undefined);
const within = (runs, low, high) =>
  runs.map(([a, b]) => [a > low ? a : low, b < high ? b : high]).filter(([a, b]) => a <= b);

// The values that an atom keeps, and those that it removes.
function divide(runs, [, relation, written]) {
  const value = BigInt(written);
  const [low, high] = [relation === "<=" ? -BEYOND : value, relation === ">=" ? BEYOND : value];
  const outside = within(runs, -BEYOND, low - 1n).concat(within(runs, high + 1n, BEYOND));
  return relation === "!=" ? [outside, within(runs, low, high)] : [within(runs, low, high), outside];
}

function runsInWords(runs) {
  const inWords = ([a, b]) => (a === b ? `${a}` : b === a + 1n ? `${a}, ${b}` : `${a}..${b}`);
  return runs.slice(0, 12).map(inWords).join(", ") + (runs.length > 12 ? ", …" : "");
}

class Search {
  nodes = [];
  roots = [];
  steps = [];

  constructor(lines) {
    this.start = lines[0];
    this.end = lines.at(-1);
    this.initial = this.start.variables.map((variable) => readRuns(variable.domain));
    for (const line of lines) this.read(line);
    // Children come after their parents, so going backwards finishes each subtree before its root.
    for (const node of this.nodes.toReversed()) {
      if (node.outcome === "unfinished" && node.children.length) node.outcome = "branch";
      if (!node.parent) continue;
      node.parent.size += node.size;
      node.parent.solutions += node.solutions;
    }
    // The search ended inside these, so their having no solution proves nothing.
    let open = this.end.status === "complete" ? undefined : this.nodes.at(-1);
    for (; open; open = open.parent) open.isPartial = true;
  }

  read(line) {
    if (line.event === "node") this.addNode(line);
    const node = this.nodes.at(-1);
    const add = (kind, details) => (node.last = this.steps.push({ kind, node, ...details }) - 1);
    if (line.event === "node") add("node", { atom: line.branch });
    if (line.event === "narrow") for (const atom of line.changes) add("change", { atom, cause: line });
    if (line.event === "narrow" && line.failed) add("failure", { cause: line });
    if (line.event === "failure" && this.steps.at(-1).kind !== "failure") add("failure");
    if (line.event === "solution" || line.event === "restart") add(line.event);
    if (line.event === "nogood") add("nogood", { atoms: line.atoms });
    if (line.event === "failure" || line.event === "solution") node.outcome = line.event;
    if (line.event === "solution") node.solutions = 1;
  }

  addNode({ id, parent: parentId, branch, domains = [] }) {
    const parent = this.nodes[parentId];
    const depth = parent ? parent.depth + 1 : 0;
    const node = { id, parent, branch, domains, depth, children: [], size: 1, solutions: 0 };
    this.nodes.push(Object.assign(node, { outcome: "unfinished", first: this.steps.length }));
    (parent?.children ?? this.roots).push(node);
  }

  pathTo(node) {
    const path = [];
    for (; node; node = node.parent) path.push(node);
    return path.reverse();
  }

  // Replays the path to a step. `losses` has, for each variable, which step took which values.
  stateAt(place) {
    const current = this.steps[place];
    const domains = [...this.initial];
    const losses = domains.map(() => []);
    for (const node of this.pathTo(current.node)) {
      for (const [variable, runs] of node.domains) domains[variable] = readRuns(runs);
      for (const step of this.steps.slice(node.first, Math.min(node.last, place) + 1)) {
        if (!step.atom) continue;
        const variable = step.atom[0];
        const [kept, runs] = divide(domains[variable], step.atom);
        domains[variable] = kept;
        if (runs.length) losses[variable].push({ runs, step });
      }
    }
    return { current, domains, losses };
  }

  nameOf(variable) {
    return this.start.variables[variable].name;
  }

  atomInWords([variable, relation, value]) {
    return `${this.nameOf(variable)} ${SIGNS[relation]} ${value}`;
  }

  constraintOf({ cause }) {
    return this.start.constraints[cause?.constraint];
  }

  causeInWords(step) {
    if (step.kind === "node") return "the branch";
    return this.constraintOf(step)?.name ?? SOURCES[step.cause?.source] ?? "the model";
  }

  colourOf({ cause }) {
    return cause?.constraint === undefined ? "#66707d" : colourAt(cause.constraint);
  }
}

