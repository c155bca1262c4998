// The domains after one step, and how they came about.

class Moment {
  // Replays the path to the step. `losses` has, for each variable, which step took which values.
  constructor(search, place) {
    this.search = search;
    this.step = search.steps[place];
    this.domains = [...search.initial];
    this.losses = new Map();
    for (const node of search.pathTo(this.step.node)) {
      for (const [variable, runs] of node.domains) this.domains[variable] = readRuns(runs);
      for (const step of search.steps.slice(node.first, Math.min(node.last, place) + 1)) if (step.atom) this.apply(step);
    }
    this.touched = this.step.atom?.[0];
    this.cited = Map.groupBy(this.step.reason ?? this.step.atoms ?? [], ([variable]) => variable);
  }

  apply(step) {
    const variable = step.atom[0];
    const [kept, runs] = divide(this.domains[variable], step.atom);
    this.domains[variable] = kept;
    if (!this.losses.has(variable)) this.losses.set(variable, []);
    if (runs.length) this.losses.get(variable).push({ runs, step });
  }

  lossesOf(variable) {
    return this.losses.get(variable) ?? [];
  }

  latestStepOn(variable) {
    return this.lossesOf(variable).at(-1)?.step;
  }

  // The step that removed a value, if one has.
  remover(variable, value) {
    return this.lossesOf(variable).find(({ runs }) => holds(runs, value))?.step;
  }

  // The steps that have made a true atom true, in order. There are none if it was given.
  makersOf(atom) {
    return this.lossesOf(atom[0]).filter(({ runs }) => !isTrueOf(runs, atom)).map(({ step }) => step);
  }

  // How a fixed variable got its value: "given", "decided" or "inferred".
  originOf(variable) {
    const latest = this.latestStepOn(variable);
    if (!latest || this.search.constraintOf(latest)?.scope.length === 1) return "given";
    return latest.kind === "node" && isBranching(latest.node) ? "decided" : "inferred";
  }

  // Whether the step's reason rests on the variable's having this value, or having lost it.
  cites(variable, value) {
    const isAbout = (atom) => (atom[1] === "=" ? accepts(atom, value) : !accepts(atom, value));
    return this.cited.get(variable)?.some(isAbout) ?? false;
  }
}

