// The objective and the bound against time. A run's history is a list of [seconds, objective,
// bound]. Runs that differ only in their seed make one curve: their median, in a band of all.

const OBJECTIVE = 1;
const BOUND = 2;
// A curve is drawn at this many moments at most.
const MOST_MOMENTS = 400;
const EARLIEST_SECONDS = 1e-4;

const valueAt = (history, field, time) => history.findLast(([seconds]) => seconds <= time)?.[field] ?? null;

// The bound before any propagation is far from all else, so the plot begins at the first solution.
function startOf(runs) {
  const firsts = runs.flatMap(({ history }) => history.find((entry) => entry[OBJECTIVE] !== null)?.[0] ?? []);
  return firsts.length ? greatest(firsts) : 0;
}

// The least, the median and the greatest value, at each moment from which all runs have one.
function spreadOf(runs, field) {
  const start = startOf(runs);
  const changes = distinct(runs.flatMap(({ history }) => history.map(([seconds]) => Math.max(seconds, start)))).sort((a, b) => a - b);
  const stride = Math.ceil(changes.length / MOST_MOMENTS);
  const end = greatest([...runs.map(({ seconds }) => seconds), ...changes]);
  return [...changes.filter((_, place) => place % stride === 0), end].flatMap((time) => {
    const values = runs.map(({ history }) => valueAt(history, field, time));
    if (values.includes(null)) return [];
    const sorted = values.map(Number).sort((a, b) => a - b);
    const median = (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
    return [{ x: Math.max(time, EARLIEST_SECONDS), low: sorted[0], median, high: sorted.at(-1) }];
  });
}

// A group is { look, runs }.
function drawProgress(groups, width) {
  const curves = groups.flatMap(({ look, runs }) =>
    [OBJECTIVE, BOUND].map((field) => ({ look, field, isHollow: runs.some(isStopped), moments: spreadOf(runs, field) })),
  );
  const corners = curves.flatMap(({ moments }) => moments.flatMap(({ x, low, high }) => [{ x, y: low }, { x, y: high }]));
  if (!corners.length) return html("div", { class: "card" }, html("h3", { class: "faint" }, "No run has found a solution or a bound."));

  const { toX, toY, around } = frameFor(corners, TIME, { title: "objective", scale: linear, format: grouped }, width);
  // A value holds until the next moment.
  const stairs = (moments, name) =>
    moments.flatMap((moment, place) => [moment, moments[place + 1] ?? moment].map(({ x }) => `${toX(x)},${toY(moment[name])}`));
  const drawCurve = ({ look, field, moments, isHollow }) =>
    svg(
      "g",
      { class: field === BOUND ? "bound" : "objective", style: `color: ${look.colour}` },
      svg("polygon", { class: "band", points: [...stairs(moments, "high"), ...stairs(moments, "low").reverse()].join(" ") }),
      svg("polyline", { class: "curve", points: stairs(moments, "median").join(" ") }),
      field === OBJECTIVE && drawMarker(look, toX(moments.at(-1).x), toY(moments.at(-1).median), isHollow),
    );
  return around(curves.filter(({ moments }) => moments.length).map(drawCurve));
}

