// The sections of the report.

const MOST_CONSTRAINTS = 12;
const TITLES = {
  propagations: "propagator calls",
  checks: "constraint checks",
  removed: "values removed",
  restart_count: "restarts",
  seconds: "time",
};

const [summary, runs] = readData();
const part = (selector) => document.querySelector(selector);
const distinct = (values) => [...new Set(values)];
const titleOf = (name) => (Object.hasOwn(TITLES, name) ? TITLES[name] : name.replaceAll("_", " "));
const isStopped = (run) => !["complete", "solution-limit"].includes(run.status);
const numberIn = (run, name) => Number(run[name] ?? NaN);

const problems = distinct(runs.map((run) => run.problem));
const varied = summary.settings.filter((name) => runs.some((run) => run[name] !== runs[0][name]));
const isRare = (name) => ["checks", "restart_count"].includes(name) && runs.every((run) => run[name] === 0);
const measures = summary.measures.filter((name) => !isRare(name));

// A bare "on" or "7" says nothing, so those keep the name of their setting.
const choiceInWords = (name, value) => (/^(on|off|none|random|\d+)$/.test(value) ? settingInWords([name, value]) : value);
const strategyOf = (run) => varied.map((name) => choiceInWords(name, run[name] ?? "default")).join(", ") || "the strategy";
const looks = new Map(distinct(runs.map(strategyOf)).map((label, place) => [label, lookAt(place)]));

const TIME = { title: "time", scale: logarithmic, format: shortTime };
const countOf = (name) => ({ title: titleOf(name), scale: logarithmic, format: shortNumber });

function seriesOf(chosen, x, y) {
  const point = (run) => {
    const title = `${run.problem}, ${strategyOf(run)}: ${counted(run.nodes, "node")} in ${shortTime(run.seconds)}`;
    return { x: x(run), y: y(run), isStopped: isStopped(run), title };
  };
  const series = new Map([...looks].map(([label, look]) => [label, { label, look, points: [] }]));
  for (const run of chosen) series.get(strategyOf(run)).points.push(point(run));
  return [...series.values()];
}

// Calls `show` with the chosen value, now and after each change.
function offer(select, values, inWords, first, show) {
  setChildren(select, values.map((value) => html("option", {}, inWords(value))));
  select.selectedIndex = values.indexOf(first);
  select.hidden = values.length < 2;
  select.addEventListener("change", () => show(values[select.selectedIndex]));
  show(first);
}

function showHeading() {
  const subject = problems.length > 2 ? `${problems[0]} to ${problems.at(-1)}` : problems.join(" and ");
  document.title = part("h1").textContent = runs.length ? `Strategies compared on ${subject}` : "No runs";
  const shared = summary.settings.filter((name) => !varied.includes(name) && runs[0][name] !== null);
  part("#shared").textContent = [
    varied.length && `Varied: ${varied.map(titleOf).join(", ")}.`,
    shared.length && `In every run: ${shared.map((name) => settingInWords([name, runs[0][name]])).join(", ")}.`,
  ].filter(Boolean).join(" ");

  const stopped = runs.filter(isStopped).length;
  const notices = {
    "#disagreement": summary.disagreement && `Error: ${summary.disagreement}.`,
    "#stopped": [
      summary.interrupted && "The comparison was interrupted.",
      stopped && `${counted(stopped, "run")} stopped early. Their figures are lower bounds, drawn hollow.`,
    ].filter(Boolean).join(" "),
  };
  for (const [selector, text] of Object.entries(notices)) Object.assign(part(selector), { textContent: text, hidden: !text });

  const sample = (look) =>
    svg(
      "svg",
      { width: 30, height: 14, style: `color: ${look.colour}` },
      svg("path", { class: "curve", d: "M0 7h30", "stroke-dasharray": look.dashes }),
      drawMarker(look, 15, 7),
    );
  setChildren(part("#legend"), [...looks].map(([label, look]) => html("li", {}, sample(look), label)));
  part("#legend").hidden = looks.size < 2;
}

function showGrowth(measure) {
  const sized = runs.filter((run) => numberIn(run, "size") >= 0).sort((a, b) => a.size - b.size);
  const against = (name) => seriesOf(sized, (run) => numberIn(run, "size"), (run) => numberIn(run, name));
  const size = { title: "size", scale: linear, format: grouped };
  setChildren(part("#growth .figures"), drawPlot(against(measure), size, countOf(measure)), drawPlot(against("seconds"), size, TIME));
  part("#growth").hidden = distinct(sized.map((run) => run.size)).length < 2;
}

function showProblem(problem) {
  const chosen = runs.filter((run) => run.problem === problem);
  const timeAgainst = (x, axis) => drawPlot(seriesOf(chosen, x, (run) => run.seconds), axis, TIME);
  const perNode = { title: "values removed per node", scale: linear, format: shortNumber };
  setChildren(
    part("#pruning .figures"),
    timeAgainst((run) => run.nodes, countOf("nodes")),
    timeAgainst((run) => numberIn(run, "removed") / run.nodes, perNode),
  );
  setChildren(part("#profiles .figures"), chosen.filter((run) => run.profile).map(drawProfile));
  part("#profiles").hidden = !chosen.some((run) => run.profile);
}

function drawCell(row, name, isText) {
  const value = row[name];
  if (value === null) return html("td", { class: isText ? "text faint" : "faint" }, isText ? "default" : "–");
  if (isText) return html("td", { class: "text" }, value);
  return html("td", {}, name === "seconds" ? shortTime(value) : grouped(BigInt(value)));
}

const drawTable = (names, texts, rows) => {
  const heading = (name) => html("th", { class: texts.includes(name) ? "text" : undefined }, titleOf(name));
  return html("table", {}, html("thead", {}, html("tr", {}, names.map(heading))), html("tbody", {}, rows));
};

function showRuns() {
  const texts = ["problem", ...varied, "status"];
  const names = ["problem", ...varied, ...measures];
  const rows = runs.map((run) => {
    const cells = names.map((name) => drawCell(run, name, texts.includes(name)));
    cells[0].prepend(swatch(looks.get(strategyOf(run)).colour));
    return html("tr", { class: isStopped(run) ? "stopped" : undefined }, cells);
  });
  setChildren(part("#runs .card"), drawTable(names, texts, rows));
}

function drawProfile(run) {
  const profile = run.profile.toSorted((a, b) => b.seconds - a.seconds);
  const total = profile.reduce((sum, work) => sum + work.seconds, 0) || 1;
  if (profile.length > MOST_CONSTRAINTS + 1) {
    const rest = profile.splice(MOST_CONSTRAINTS);
    const sum = (name) => rest.reduce((sum, work) => sum + Number(work[name]), 0);
    const [calls, removed, failures, seconds] = ["calls", "removed", "failures", "seconds"].map(sum);
    profile.push({ constraint: `(${rest.length} more)`, calls, removed, failures, seconds });
  }
  const names = ["constraint", "calls", "removed", "failures", "seconds"];
  const { colour } = looks.get(strategyOf(run));
  const rows = profile.map((work) => {
    const bar = html("i", { style: `width: ${(100 * work.seconds) / total}%; background: ${colour}` });
    return html("tr", {}, names.map((name) => drawCell(work, name, name === "constraint")), html("td", { class: "share" }, bar));
  });
  const heading = html("h3", {}, swatch(colour), `${run.problem}, ${strategyOf(run)}`);
  return html("div", { class: "card" }, heading, drawTable([...names, ""], ["constraint"], rows));
}

showHeading();
showRuns();
const plottable = measures.filter((name) => !["status", "objective", "seconds"].includes(name));
offer(part("#growth select"), plottable, titleOf, "nodes", showGrowth);
// The largest problem that every strategy finished tells the most.
const unfinished = new Set(runs.filter(isStopped).map((run) => run.problem));
const telling = problems.findLast((problem) => !unfinished.has(problem)) ?? problems[0];
offer(part("#pruning select"), problems, (problem) => problem, telling, showProblem);
