// The implication graph of a nogood: how its atoms lead to the failure, from left to right.

const MOST_IMPLICATIONS = 80;
const IMPLICATION = { height: 22, pitch: 30, waypointPitch: 10, gap: 36, letter: 7.4, padding: 8 };

// A vertex is { label, kind, step, premises }. Going back from the failure, it stops at the atoms
// of the nogood, and at others from before the nogood's first, which learning could leave out.
function implicationGraph(moment) {
  const { search, step: learned } = moment;
  const latestMaker = (atom) => moment.makersOf(atom).at(-1);
  const first = learned.atoms.length && latestMaker(learned.atoms[0]);
  const vertices = new Map();
  const failure = { label: "failure", kind: "conflict current", step: learned.failure, reason: learned.failure.reason };
  const queue = [failure];

  function vertexOf(cited) {
    const step = latestMaker(cited);
    if (!step?.node.restsOnBranch) return;
    const isWhole = implies(step.atom, cited);
    const kept = learned.atoms.find((atom) => implies(atom, cited) || (isWhole && implies(step.atom, atom) && latestMaker(atom) === step));
    const label = search.atomInWords(kept ?? (isWhole ? step.atom : cited));
    if (!vertices.has(label) && queue.length < MOST_IMPLICATIONS) {
      const kind = kept ? "kept" : step.place < first?.place ? "spare" : "implied";
      const reason = isWhole ? step.reason : moment.makersOf(cited).map(({ atom }) => atom);
      vertices.set(label, { label, kind, step, reason: kind === "implied" ? reason : [] });
      queue.push(vertices.get(label));
    }
    return vertices.get(label);
  }

  for (const vertex of queue) {
    vertex.premises = distinct((vertex.reason ?? []).map(vertexOf)).filter((premise) => premise && premise !== vertex);
  }
  return queue;
}

const usesOf = (vertex, vertices) => vertices.filter(({ premises }) => premises.includes(vertex));

// Each vertex stands left of all that it leads to. An arrow gets a waypoint in each layer that it
// crosses, so that it never runs through a box. The failure's layer comes first.
function layersOf(vertices) {
  const layerOf = (vertex) => {
    if (vertex.layer !== undefined) return vertex.layer;
    vertex.layer = 0;
    return (vertex.layer = 1 + greatest(usesOf(vertex, vertices).map(layerOf), -1));
  };
  const layers = [...Map.groupBy(vertices, layerOf)].sort(([a], [b]) => a - b).map(([, layer]) => layer);
  for (const [place, layer] of layers.entries()) {
    const waypoints = new Map();
    const waypointTo = (premise) => {
      if (!waypoints.has(premise)) waypoints.set(premise, { label: "", layer: place + 1, premises: [premise] });
      return waypoints.get(premise);
    };
    for (const vertex of layer) vertex.premises = vertex.premises.map((premise) => (premise.layer > place + 1 ? waypointTo(premise) : premise));
    layers[place + 1]?.push(...waypoints.values());
  }
  return layers;
}

// Within its layer, a vertex stands in the order of those that it leads to.
function arrangeImplications(layers) {
  const { pitch, waypointPitch, gap, letter, padding } = IMPLICATION;
  const pitchOf = ({ label }) => (label ? pitch : waypointPitch);
  const heightOf = (layer) => layer.reduce((sum, vertex) => sum + pitchOf(vertex), 0);
  const height = greatest(layers.map(heightOf));
  let right = 0;
  for (const [place, layer] of layers.entries()) {
    const level = (vertex) => usesOf(vertex, layers[place - 1]).reduce((sum, { y }, _, uses) => sum + y / uses.length, 0);
    const width = letter * greatest(layer.map(({ label }) => label.length)) + 2 * padding;
    let top = (height - heightOf(layer)) / 2;
    for (const vertex of layer.sort((a, b) => level(a) - level(b))) {
      Object.assign(vertex, { x: right - width, y: top + pitchOf(vertex) / 2, width });
      top += pitchOf(vertex);
    }
    right -= width + gap;
  }
  return { left: right + gap - 2, width: 4 - right - gap, height };
}

function drawImplications(moment) {
  const vertices = implicationGraph(moment);
  const layers = layersOf(vertices);
  const { left, width, height } = arrangeImplications(layers);
  const arrow = (from, to) => {
    const [start, end] = [from.x + from.width, to.x - 5];
    const tip = to.label ? "m-1-3l5 3-5 3z" : `H${to.x + to.width}`;
    return svg("path", { class: "arrow", d: `M${start} ${from.y}C${start + 18} ${from.y} ${end - 18} ${to.y} ${end} ${to.y}${tip}` });
  };
  const box = ({ label, kind, step, x, y, width }) =>
    svg(
      "g",
      { class: `vertex ${kind}`, "data-follow": step.place },
      svg("title", {}, `by ${moment.search.causeInWords(step)}`),
      svg("rect", { x, y: y - IMPLICATION.height / 2, width, height: IMPLICATION.height, rx: 5 }),
      svg("text", { x: x + width / 2, y }, label),
    );
  const arrows = layers.flat().flatMap((vertex) => vertex.premises.map((premise) => arrow(premise, vertex)));
  const size = { viewBox: `${left} 0 ${width} ${height}`, width, height, style: `min-width: ${0.8 * width}px` };
  const caption = [
    "The violet atoms are the nogood, and arrows lead from them to the failure.",
    vertices.some(({ kind }) => kind === "spare") && " Learning could leave out the dashed ones.",
    vertices.length >= MOST_IMPLICATIONS && ` Only ${MOST_IMPLICATIONS} atoms are drawn.`,
  ];
  return html(
    "figure",
    { class: "implications" },
    html("figcaption", { class: "faint" }, caption),
    svg("svg", { ...size, role: "img", "aria-label": "The implication graph" }, arrows, vertices.map(box)),
  );
}

