// The domains at one step: a chessboard, a Sudoku grid, or bars. A square is 100 units wide.

const LARGEST_BOARD = 64;
const MOST_BARS = 300;
const MOST_LABELLED_VALUES = 25n;
const QUEEN =
  "M27 70L16 30L38 52L50 22L62 52L84 30L73 70zM26 75h48v10H26z" +
  "M10 28a6 6 0 1 1 0 .1M44 19a6 6 0 1 1 0 .1M78 28a6 6 0 1 1 0 .1";

const upTo = (count) => Array.from({ length: count }, (_, place) => place);

function drawDomains(search, state) {
  const { kind, variables = [] } = search.start.layout;
  const side = kind === "sudoku" ? Math.sqrt(variables.length) : variables.length;
  if (side === 0 || side > LARGEST_BOARD) return drawBars(search, state);
  return (kind === "sudoku" ? drawSudoku : drawChessboard)(search, state, side);
}

// The step that removed a value, if one has.
const remover = ({ losses }, variable, value) => losses[variable].find(({ runs }) => holds(runs, value))?.step;
const isDecided = ({ losses }, variable) => losses[variable].at(-1)?.step.kind === "node";

function drawChessboard(search, state, side) {
  const margin = 12 * side;
  const label = (x, y, text) => svg("text", { class: "label", x, y, "font-size": Math.min(4.5 * side, 60) }, text);
  const rows = search.start.layout.variables.map((variable, row) => [
    label(-margin / 2, 100 * row + 50, search.nameOf(variable)),
    label(100 * row + 50, -margin / 4, `${row}`),
    upTo(side).map((column) => drawSquare(search, state, variable, row, column)),
  ]);
  const viewBox = `${-margin} ${-margin / 2} ${100 * side + 1.5 * margin} ${100 * side + 0.7 * margin}`;
  return svg("svg", { class: "board", viewBox, role: "img", "aria-label": "The chessboard" }, rows);
}

function drawSquare(search, state, variable, row, column) {
  const [value, domain] = [BigInt(column), state.domains[variable]];
  const step = remover(state, variable, value);
  const content = onlyValue(domain) === value ? "queen" : holds(domain, value) ? "free" : "removed";
  const shade = step === state.current ? "just-now" : (row + column) % 2 ? "dark" : "light";
  const age = step?.node === state.current.node ? "cross" : "cross earlier";
  return svg(
    "g",
    { class: `square ${content}`, transform: `translate(${100 * column} ${100 * row})` },
    step && svg("title", {}, `removed by ${search.causeInWords(step)} at node ${step.node.id}`),
    svg("rect", { class: shade, width: 100, height: 100 }),
    content === "queen" && svg("path", { class: isDecided(state, variable) ? "decided" : "inferred", d: QUEEN }),
    content === "removed" && svg("path", { class: age, stroke: search.colourOf(step ?? {}), d: "M32 32l36 36m0-36l-36 36" }),
  );
}

function drawSudoku(search, state, side) {
  const { variables, box_height: boxHeight } = search.start.layout;
  const scope = new Set(search.constraintOf(state.current)?.scope);
  const cells = variables.map((variable, place) =>
    svg(
      "g",
      { class: "cell", transform: `translate(${100 * (place % side)} ${100 * Math.floor(place / side)})` },
      svg("title", {}, `${search.nameOf(variable)}: ${runsInWords(state.domains[variable])}`),
      svg("rect", { class: scope.has(variable) ? "in-scope" : "plain", width: 100, height: 100 }),
      drawCandidates(search, state, variable, side),
    ),
  );
  const weight = (place, period) => (place % period ? "thin" : "thick");
  const lines = upTo(side + 1).flatMap((place) => [
    svg("path", { class: weight(place, boxHeight), d: `M0 ${100 * place}h${100 * side}` }),
    svg("path", { class: weight(place, side / boxHeight), d: `M${100 * place} 0v${100 * side}` }),
  ]);
  const [thin, thick] = ["thin", "thick"].map((kind) => lines.filter((line) => line.matches(`.${kind}`)));
  const viewBox = `-6 -6 ${100 * side + 12} ${100 * side + 12}`;
  return svg("svg", { class: "board", viewBox, role: "img", "aria-label": "The grid" }, cells, thin, thick);
}

function drawCandidates(search, state, variable, side) {
  const [domain, latest] = [state.domains[variable], state.losses[variable].at(-1)?.step];
  const value = onlyValue(domain);
  if (value !== undefined) {
    const isGiven = !latest || search.constraintOf(latest)?.scope.length === 1;
    const origin = isDecided(state, variable) ? "decided" : isGiven ? "given" : "inferred";
    return [
      latest === state.current && svg("rect", { class: "just-now", width: 100, height: 100 }),
      svg("text", { class: `value ${origin}`, x: 50, y: 52, "font-size": 60 }, `${value}`),
    ];
  }
  const across = Math.ceil(Math.sqrt(side));
  const pitch = 92 / across;
  return upTo(side).map((place) => {
    const candidate = BigInt(place + 1);
    const [x, y] = [place % across, Math.floor(place / across)].map((at) => 4 + pitch * (at + 0.5));
    const digit = (look) => svg("text", { x, y, "font-size": pitch * (side > 9 ? 0.7 : 0.85), ...look }, `${candidate}`);
    if (holds(domain, candidate)) return digit({ class: "label candidate" });
    const step = remover(state, variable, candidate);
    // At the root nearly all candidates go, and striking out each would bury those that stay.
    const isShown = step === state.current || (step?.node === state.current.node && step.node.parent);
    return [
      step === state.current && svg("circle", { class: "just-now", cx: x, cy: y, r: pitch * 0.6 }),
      isShown && digit({ class: "struck", fill: "var(--red)" }),
    ];
  });
}

function drawBars(search, state) {
  const { variables } = search.start;
  const touched = state.current.atom?.[0];
  const shown = upTo(Math.min(variables.length, MOST_BARS));
  if (touched >= MOST_BARS) shown.push(touched);
  const rows = shown.map((variable) => {
    const { name, size } = variables[variable];
    const isExact = BigInt(size) === sizeOf(search.initial[variable]);
    const values = runsInWords(state.domains[variable]) + (isExact ? "" : " (with gaps)");
    return [
      html("span", { class: variable === touched ? "name touched" : "name", title: name }, name),
      html("div", { class: "bar" }, drawBar(search.initial[variable], state, variable)),
      html("span", { class: "values faint", title: values }, values),
    ];
  });
  const hidden = variables.length - shown.length;
  const remark = hidden > 0 && html("p", { class: "faint" }, `and ${grouped(hidden)} more, each shown when it changes`);
  return html("div", { class: "bars" }, rows, remark);
}

function drawBar(initial, state, variable) {
  const [low, high, domain] = [initial[0][0], initial.at(-1)[1], state.domains[variable]];
  const span = high - low + 1n;
  const percent = (values) => Number((values * 100000n) / span) / 1000;
  const piece = (kind, [first, last], text) =>
    html("i", { class: kind, style: `left: ${percent(first - low)}%; width: ${percent(last - first + 1n)}%` }, text);
  const left = onlyValue(domain) === undefined ? "left" : "fixed";
  const age = (step) => (step === state.current ? "just-now" : step?.node === state.current.node ? "gone-here" : "gone");
  if (span <= MOST_LABELLED_VALUES) {
    const values = upTo(Number(span)).map((place) => low + BigInt(place));
    const kind = (value) => (holds(domain, value) ? left : age(remover(state, variable, value)));
    return values.filter((value) => holds(initial, value)).map((value) => piece(kind(value), [value, value], `${value}`));
  }
  const recent = state.losses[variable].filter(({ step }) => step.node === state.current.node);
  return [
    recent.slice(-MOST_BARS).map(({ runs, step }) => runs.map((run) => piece(age(step), run))),
    domain.map((run) => piece(left, run)),
  ];
}

