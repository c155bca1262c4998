// Plots of points and curves. A series is { label, look, points }; a point { x, y, isStopped, title }.

const MARKERS = ["M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0", "M-4.5-4.5h9v9h-9z", "M0-6l6 10h-12z", "M0-6l6 6-6 6-6-6z", "M0 6l6-10h-12z"];
const DASHES = [undefined, "7 4", "2 4"];
// With more points than this, their tags would cover each other, and the legend has to do.
const MOST_TAGGED = 8;

const lookAt = (place) => ({
  colour: colourAt(place),
  marker: MARKERS[place % MARKERS.length],
  dashes: DASHES[Math.floor(place / SERIES_COLOURS) % DASHES.length],
});

const shortNumber = (value) => value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });

function shortTime(seconds) {
  const [unit, length] = [["s", 1], ["ms", 1e-3]].find(([, length]) => seconds >= 0.9995 * length) ?? ["µs", 1e-6];
  return `${(seconds / length).toLocaleString("en", { maximumSignificantDigits: 3 })} ${unit}`;
}

const extremes = (values) => [smallest(values), greatest(values)];

// A scale has about `room` ticks at most, and says at what fraction of the axis a value lies.
function logarithmic(values, room) {
  const [least, most] = extremes(values).map(Math.log10);
  const factors = 3 * (most - least) + 2 < room ? [1, 2, 5] : [1];
  const stride = Math.ceil((most - least + 1) / room);
  const all = [];
  for (let power = Math.floor(least) - stride; power <= most + stride; power += stride) {
    all.push(...factors.map((factor) => Math.log10(factor) + power));
  }
  const first = all.findLastIndex((tick) => tick <= least);
  const ticks = all.slice(first, Math.max(all.findIndex((tick) => tick >= most), first + 1) + 1);
  const at = (value) => (Math.log10(value) - ticks[0]) / (ticks.at(-1) - ticks[0]);
  return { ticks: ticks.map((tick) => 10 ** tick), at };
}

function linear(values, room) {
  const [least, most] = extremes(values);
  const finest = values.every(Number.isInteger) ? 1 : 0;
  const step = roundStep(Math.max((most - least) / (room - 1), finest) || most / room);
  const first = Math.floor(least / step);
  const count = Math.max(Math.ceil(most / step) - first, 1);
  const ticks = upTo(count + 1).map((place) => (first + place) * step);
  return { ticks, at: (value) => (value - ticks[0]) / (ticks.at(-1) - ticks[0]) };
}

const TIME = { title: "time", scale: logarithmic, format: shortTime };

const drawMarker = (look, x, y, isStopped, title) =>
  svg(
    "path",
    { class: isStopped ? "marker stopped" : "marker", d: look.marker, transform: `translate(${x} ${y})` },
    title && svg("title", {}, title),
  );

// The axes for `points`, in a plot that is `width` pixels wide, so that its type has the same size
// on any screen. An axis is { title, scale, format }.
function frameFor(points, across, up, width) {
  const height = Math.round(clamp(0.6 * width, 270, 400));
  const [top, bottom, right] = [18, height - 54, width - 26];
  const ys = up.scale(points.map(({ y }) => y), Math.floor((bottom - top) / 32));
  const left = 40 + 7.5 * greatest(ys.ticks.map((tick) => up.format(tick).length));
  const xs = across.scale(points.map(({ x }) => x), Math.max(Math.floor((right - left) / 64), 3));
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
  const attributes = { class: "plot", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `${up.title} against ${across.title}` };
  return { toX, toY, around: (marks) => html("div", { class: "card" }, svg("svg", attributes, axes, marks)) };
}

function drawPlot(allSeries, across, up, width) {
  const fits = (axis, value) => Number.isFinite(value) && (axis.scale === linear || value > 0);
  const isPlottable = ({ x, y }) => fits(across, x) && fits(up, y);
  const series = allSeries.map((one) => ({ ...one, points: one.points.filter(isPlottable) }));
  const points = series.flatMap((one) => one.points);
  if (!points.length) return html("div", { class: "card" }, html("h3", { class: "faint" }, "No run has a value to plot here."));

  const { toX, toY, around } = frameFor(points, across, up, width);
  const isTagged = series.length > 1 && points.length <= MOST_TAGGED && series.every((one) => one.points.length <= 1);
  const tags = points.map(({ x, y }) => ({ from: toX(x) - 6, to: toX(x) + 6, at: toY(y) + 4 }));
  const marks = series.map(({ label, look, points }) => {
    const line = points.filter((point) => !point.isStopped).map(({ x, y }) => `${toX(x)},${toY(y)}`);
    return svg(
      "g",
      { style: `color: ${look.colour}` },
      svg("polyline", { class: "curve", points: line.join(" "), "stroke-dasharray": look.dashes }),
      points.map(({ x, y, isStopped, title }) => drawMarker(look, toX(x), toY(y), isStopped, title)),
      isTagged && points.map(({ x, y }) => drawTag(label, toX(x), toY(y), tags, width)),
    );
  });
  return around(marks);
}

// Writes a label beside its point, on the nearest line that no marker or earlier label has `taken`.
function drawTag(label, x, y, taken, width) {
  const length = 8 * label.length;
  const from = x + 10 + length < width ? x + 10 : x - 10 - length;
  const isFree = (at) => taken.every((tag) => Math.abs(tag.at - at) >= 14 || tag.from > from + length || tag.to < from);
  const at = [4, -10, 18, -24, 32].map((shift) => y + shift).find(isFree) ?? y;
  taken.push({ from, to: from + length, at });
  const [edge, anchor] = from > x ? [x + 10, "start"] : [x - 10, "end"];
  return svg("text", { class: "tag", x: edge, y: at, "text-anchor": anchor }, label);
}

