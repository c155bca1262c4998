// Plots of points and curves. A series is { label, look, points }; a point { x, y, isStopped, title }.

const FRAME = { width: 600, height: 370, left: 78, right: 572, top: 22, bottom: 314 };
const MARKERS = ["M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0", "M-4.5-4.5h9v9h-9z", "M0-6l6 10h-12z", "M0-6l6 6-6 6-6-6z", "M0 6l6-10h-12z"];
const DASHES = [undefined, "7 4", "2 4"];
// With more points than this, their tags would cover each other, and the legend has to do.
const MOST_TAGGED = 8;

const lookAt = (place) => ({
  colour: colourAt(place),
  marker: MARKERS[place % MARKERS.length],
  dashes: DASHES[Math.floor(place / COLOURS.length) % DASHES.length],
});

const shortNumber = (value) => value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });

function shortTime(seconds) {
  const [unit, length] = [["s", 1], ["ms", 1e-3]].find(([, length]) => seconds >= 0.9995 * length) ?? ["µs", 1e-6];
  return `${(seconds / length).toLocaleString("en", { maximumSignificantDigits: 3 })} ${unit}`;
}

const extremes = (values) => [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];

// A scale has its ticks, and says at what fraction of the axis a value lies.
function logarithmic(values) {
  const [least, most] = extremes(values).map(Math.log10);
  const factors = most - least < 2 ? [1, 2, 5] : [1];
  const stride = Math.ceil((most - least + 1) / 9);
  const all = [];
  for (let power = Math.floor(least) - stride; power <= most + stride; power += stride) {
    all.push(...factors.map((factor) => Math.log10(factor) + power));
  }
  const first = all.findLastIndex((tick) => tick <= least);
  const ticks = all.slice(first, Math.max(all.findIndex((tick) => tick >= most), first + 1) + 1);
  const at = (value) => (Math.log10(value) - ticks[0]) / (ticks.at(-1) - ticks[0]);
  return { ticks: ticks.map((tick) => 10 ** tick), at };
}

function linear(values) {
  const [least, most] = extremes(values);
  const finest = values.every(Number.isInteger) ? 1 : 0;
  const rough = Math.max((most - least) / 8, finest) || most / 8;
  const step = [1, 2, 5, 10].map((factor) => factor * 10 ** Math.floor(Math.log10(rough))).find((step) => step >= rough);
  const first = Math.floor(least / step);
  const count = Math.max(Math.ceil(most / step) - first, 1);
  const ticks = Array.from({ length: count + 1 }, (_, place) => (first + place) * step);
  return { ticks, at: (value) => (value - ticks[0]) / (ticks.at(-1) - ticks[0]) };
}

const drawMarker = (look, x, y, isStopped, title) =>
  svg(
    "path",
    { class: isStopped ? "marker stopped" : "marker", d: look.marker, transform: `translate(${x} ${y})` },
    title && svg("title", {}, title),
  );

// An axis is { title, scale, format }.
function drawPlot(allSeries, across, up) {
  const fits = (axis, value) => Number.isFinite(value) && (axis.scale === linear || value > 0);
  const isPlottable = ({ x, y }) => fits(across, x) && fits(up, y);
  const series = allSeries.map((one) => ({ ...one, points: one.points.filter(isPlottable) }));
  const points = series.flatMap((one) => one.points);
  if (!points.length) return html("div", { class: "card" }, html("h3", { class: "faint" }, "No run has a value to plot here."));

  const [xs, ys] = [across.scale(points.map(({ x }) => x)), up.scale(points.map(({ y }) => y))];
  const { width, height, left, right, top, bottom } = FRAME;
  const [toX, toY] = [(x) => left + (right - left) * xs.at(x), (y) => bottom - (bottom - top) * ys.at(y)];
  const caption = ({ title, scale }) => (scale === logarithmic ? `${title} (log scale)` : title);
  const axes = [
    xs.ticks.map((tick) => [
      svg("path", { class: "grid", d: `M${toX(tick)} ${top}V${bottom}` }),
      svg("text", { x: toX(tick), y: bottom + 20, "text-anchor": "middle" }, across.format(tick)),
    ]),
    ys.ticks.map((tick) => [
      svg("path", { class: "grid", d: `M${left} ${toY(tick)}H${right}` }),
      svg("text", { x: left - 9, y: toY(tick) + 4, "text-anchor": "end" }, up.format(tick)),
    ]),
    svg("text", { class: "axis", x: (left + right) / 2, y: height - 12 }, caption(across)),
    svg("text", { class: "axis", transform: `translate(18 ${(top + bottom) / 2}) rotate(-90)` }, caption(up)),
  ];

  const isTagged = series.length > 1 && points.length <= MOST_TAGGED && series.every((one) => one.points.length <= 1);
  const tags = points.map(({ x, y }) => ({ from: toX(x) - 6, to: toX(x) + 6, at: toY(y) + 4 }));
  const marks = series.map(({ label, look, points }) => {
    const line = points.filter((point) => !point.isStopped).map(({ x, y }) => `${toX(x)},${toY(y)}`);
    return svg(
      "g",
      { style: `color: ${look.colour}` },
      svg("polyline", { class: "curve", points: line.join(" "), "stroke-dasharray": look.dashes }),
      points.map(({ x, y, isStopped, title }) => drawMarker(look, toX(x), toY(y), isStopped, title)),
      isTagged && points.map(({ x, y }) => drawTag(label, toX(x), toY(y), tags)),
    );
  });
  const description = `${up.title} against ${across.title}`;
  const attributes = { class: "plot", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": description };
  return html("div", { class: "card" }, svg("svg", attributes, axes, marks));
}

// Writes a label beside its point, on the nearest line that no marker or earlier label has `taken`.
function drawTag(label, x, y, taken) {
  const length = 8 * label.length;
  const from = x + 10 + length < FRAME.width ? x + 10 : x - 10 - length;
  const isFree = (at) => taken.every((tag) => Math.abs(tag.at - at) >= 14 || tag.from > from + length || tag.to < from);
  const at = [4, -10, 18, -24, 32].map((shift) => y + shift).find(isFree) ?? y;
  taken.push({ from, to: from + length, at });
  const [edge, anchor] = from > x ? [x + 10, "start"] : [x - 10, "end"];
  return svg("text", { class: "tag", x: edge, y: at, "text-anchor": anchor }, label);
}

