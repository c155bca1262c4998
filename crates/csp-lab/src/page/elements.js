// What both pages build from. Children that are strings become text, never markup.

// Still distinct under the common kinds of colour blindness.
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#b0509a", "#c99700", "#45a5dd", "#6b4fbb", "#66707d"];
const colourAt = (place) => COLOURS[place % COLOURS.length];

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, value);
  }
  return setChildren(element, children);
}

// One at a time, since a long list would overflow the stack as arguments.
function setChildren(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const swatch = (colour) => html("span", { class: "swatch", style: `color: ${colour}` });

const grouped = (number) => number.toLocaleString("en");
const counted = (number, noun) => `${grouped(number)} ${noun}${Number(number) === 1 ? "" : "s"}`;
const settingInWords = ([name, value]) => `${name.replaceAll("_", " ")} ${value}`;

// A JavaScript number holds 15 digits, so a longer integer is read as a string, for BigInt.
function readData() {
  const token = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.e+-]*/g;
  const protect = (found) => (/^-?\d{16,}$/.test(found) ? `"${found}"` : found);
  return JSON.parse(document.getElementById("data").textContent.replace(token, protect));
}

