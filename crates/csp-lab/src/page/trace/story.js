// The steps of a node, in words.

// Of a node with more steps, the list has those around the current one.
const MOST_LISTED = 400;

const nogoodInWords = (search, atoms) =>
  atoms.map((atom, place) => [place > 0 && " and ", html("span", { class: "atom" }, search.atomInWords(atom))]);

// The current step, as a sentence.
function sentence(search, { current: step, domains, losses }) {
  const strong = (text, kind) => html("b", { class: kind }, text);
  const cause = strong(search.causeInWords(step));
  switch (step.kind) {
    case "node":
      if (!step.node.parent) return [strong("The root"), ", before any propagation."];
      if (!step.atom) return ["The search looks for a better solution."];
      return ["Branch on ", strong(search.atomInWords(step.atom), "branch"), "."];
    case "change": {
      const variable = step.atom[0];
      const loss = losses[variable].at(-1);
      if (loss?.step !== step) return [cause, ` makes ${search.atomInWords(step.atom)}.`];
      const value = onlyValue(domains[variable]);
      const rest = value === undefined ? "." : `, which leaves ${value}.`;
      return [cause, ` removes ${runsInWords(loss.runs)} from `, strong(search.nameOf(variable)), rest];
    }
    case "failure":
      return [strong("Failure:", "failure"), " ", cause, " cannot be satisfied."];
    case "solution":
      return [strong("A solution.", "solution")];
    case "nogood":
      if (!step.atoms.length) return [strong("Learned:"), " there is no further solution."];
      return [strong("Learned:"), " never ", nogoodInWords(search, step.atoms), "."];
    default:
      return [strong("Restart:"), " the search goes back to the root."];
  }
}

// What happened and why, for a line of the list.
function entry(search, step) {
  if (step.kind === "node") return step.atom ? [search.atomInWords(step.atom), "branch"] : ["begin", ""];
  if (step.kind === "change") return [search.atomInWords(step.atom), search.causeInWords(step)];
  if (step.kind === "failure") return ["failure", search.causeInWords(step)];
  return [step.kind, step.kind === "nogood" ? counted(step.atoms.length, "atom") : ""];
}

function listSteps(search, place) {
  const { first, last } = search.steps[place].node;
  const from = Math.max(first, place - MOST_LISTED / 2);
  return search.steps.slice(from, Math.min(last + 1, from + MOST_LISTED)).map((step, offset) => {
    const [what, why] = entry(search, step);
    const tense = ["earlier", "current", "later"][1 + Math.sign(from + offset - place)];
    const colour = step.cause ? search.colourOf(step) : "transparent";
    const attributes = { class: tense, "data-step": from + offset };
    return html("li", attributes, swatch(colour), html("b", { class: step.kind }, what), html("span", {}, why));
  });
}

