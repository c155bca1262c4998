// The search tree. Subtrees fold, and only what is in view is drawn, so that any size is quick.

const COLUMN = 26;
// A tree that nearly fits is squeezed, down to this, so that it is seen whole.
const NARROWEST_COLUMN = 14;
const MARGIN = { side: 56, top: 26, bottom: 44 };
const MOST_UNFOLDED_AT_ONCE = 2000;
const SHAPES = {
  failure: "M-6-6h12v12h-12z",
  solution: "M0-9l9 9-9 9-9-9z",
  folded: "M0-7l11 25h-22z",
  round: "M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0",
};

class Tree {
  unfolded = new Set();
  placed = [];

  constructor(search, viewport, choose) {
    Object.assign(this, { search, viewport, canvas: viewport.querySelector("svg") });
    const isSmall = search.nodes.length <= 80;
    this.unfold(search.roots, isSmall ? Infinity : (viewport.clientWidth - 2 * MARGIN.side) / COLUMN - 6);
    viewport.addEventListener("scroll", () => this.draw());
    // A first click can move the node away, so the second goes to the same one wherever it lands.
    let clicked;
    viewport.addEventListener("click", ({ target, detail }) => {
      if (detail === 1) clicked = search.nodes[target.closest(".node")?.dataset.id];
      if (clicked && detail === 2) this.toggle(clicked);
      if (clicked) choose(clicked);
    });
  }

  // Unfolds level by level, until the tree is about this many leaves wider.
  unfold(tops, leaves = MOST_UNFOLDED_AT_ONCE) {
    const queue = [...tops];
    for (const node of queue) {
      if (queue.length > 2 * leaves) return;
      this.unfolded.add(node);
      for (const child of node.children) queue.push(child);
    }
  }

  toggle(node) {
    if (!this.unfolded.delete(node)) this.unfolded.add(node);
  }

  // Leaves stand side by side, and a parent is centred above its children.
  arrange() {
    const placed = [];
    const stack = this.search.roots.toReversed().map((node) => ({ node }));
    let leaves = 0;
    while (stack.length) {
      const spot = stack.pop();
      const { node } = spot;
      const isOpen = this.unfolded.has(node) || (this.path.has(node) && node !== this.current);
      spot.below = isOpen ? node.children.map((child) => ({ node: child, above: spot })) : [];
      if (!spot.below.length) spot.leaf = leaves++;
      for (const child of spot.below.toReversed()) stack.push(child);
      placed.push(spot);
    }
    const depth = placed.reduce((most, spot) => Math.max(most, spot.node.depth), 1);
    const room = this.viewport.offsetHeight - MARGIN.top - MARGIN.bottom - 16;
    const level = Math.min(Math.max(room / depth, 28), 64);
    const fitting = Math.floor((this.viewport.clientWidth - 2 * MARGIN.side) / leaves);
    const isSqueezed = fitting >= NARROWEST_COLUMN && placed.every(({ node, below }) => below.length === node.children.length);
    const column = isSqueezed ? Math.min(fitting, COLUMN) : COLUMN;
    for (const spot of placed.toReversed()) {
      spot.x = spot.below.length ? (spot.below[0].x + spot.below.at(-1).x) / 2 : MARGIN.side + column * spot.leaf;
      spot.y = MARGIN.top + level * spot.node.depth;
    }
    this.placed = placed;
    this.canvas.setAttribute("width", 2 * MARGIN.side + column * (leaves - 1));
    this.canvas.setAttribute("height", MARGIN.top + level * depth + MARGIN.bottom);
  }

  show(current) {
    Object.assign(this, { current, path: new Set(this.search.pathTo(current)) });
    this.arrange();
    const { x, y } = this.placed.find((spot) => spot.node === current);
    const view = this.viewport;
    const isOutside = (at, from, length) => at < from + 40 || at > from + length - 40;
    if (isOutside(x, view.scrollLeft, view.clientWidth)) view.scrollLeft = x - view.clientWidth / 2;
    if (isOutside(y, view.scrollTop, view.clientHeight)) view.scrollTop = y - view.clientHeight / 2;
    this.draw();
  }

  draw() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.viewport;
    const meets = (a, b, from, length) => Math.max(a, b) > from - 100 && Math.min(a, b) < from + length + 100;
    const [edges, nodes, labels] = [[], [], []];
    for (const spot of this.placed) {
      const { node, x, y, above = spot } = spot;
      if (!meets(x, above.x, scrollLeft, clientWidth) || !meets(y, above.y, scrollTop, clientHeight)) continue;
      const isOnPath = this.path.has(node);
      edges.push(svg("line", { class: isOnPath ? "edge on-path" : "edge", x1: above.x, y1: above.y, x2: x, y2: y }));
      if (node === this.current) edges.push(svg("circle", { class: "halo", cx: x, cy: y, r: 14 }));
      nodes.push(this.drawNode(spot));
      if (isOnPath && node.branch) labels.push(this.drawDecision(spot));
    }
    setChildren(this.canvas, edges, nodes, labels);
  }

  drawNode({ node, x, y, below }) {
    const isFolded = node.children.length > below.length;
    const contents = node.solutions ? "solution" : node.isPartial ? "unfinished" : "failure";
    const classes = ["node", isFolded ? `folded ${contents}` : node.outcome, node.id > this.current.id ? "later" : ""];
    const branch = node.branch ? `: ${this.search.atomInWords(node.branch)}` : "";
    const summary = isFolded ? `\n${counted(node.size, "node")}, ${counted(node.solutions, "solution")}` : "";
    const size = node.size < 1000 ? `${node.size}` : `${Math.round(node.size / 1000)}k`;
    return svg(
      "g",
      { class: classes.join(" "), transform: `translate(${x} ${y})`, "data-id": node.id },
      svg("title", {}, `node ${node.id}${branch}${summary}`),
      svg("path", { d: isFolded ? SHAPES.folded : (SHAPES[node.outcome] ?? SHAPES.round) }),
      isFolded && svg("text", { y: 29 }, size),
    );
  }

  drawDecision({ node, x, y, above }) {
    const side = x < above.x ? -1 : 1;
    const anchor = side < 0 ? "end" : "start";
    const at = { x: (x + above.x) / 2 + 8 * side, y: (y + above.y) / 2, "text-anchor": anchor };
    return svg("text", { class: "decision", ...at }, this.search.atomInWords(node.branch));
  }
}

