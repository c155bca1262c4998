// All that the queens page keeps, as the address has it.

import { type IntVar, Model, type Strategy, allDifferent } from "csp-rs";
import { type Atom, clamp, upTo } from "lab";

const SIZES = { least: 1, most: 30, usual: 8 };

export const CHOICES = {
  propagation: {
    label: "Propagation",
    values: ["check", "value", "bounds", "domain", "singleton", "adaptive"],
  },
  varOrder: { label: "Row", values: ["input", "first-fail", "dom-wdeg", "activity", "random"] },
  valueOrder: { label: "Column", values: ["min", "max", "middle", "split", "random"] },
  learning: { label: "Learning", values: ["off", "on"] },
} as const;

export type Choice = keyof typeof CHOICES;
export type Choices = Record<Choice, string>;

export const CHOICE_NAMES = Object.keys(CHOICES) as Choice[];
const USUAL = ["value,input,min,off", "domain,first-fail,middle,off"];

/** For each row, the column of its queen if it has one. */
export type Queens = readonly (number | undefined)[];

export interface Setup {
  queens: Queens;
  view: "play" | "search";
  goal: "one" | "all";
  isRace: boolean;
  strategies: Choices[];
}

function readChoices(text: string | null, usual: string): Choices {
  const [given, fallback] = [text?.split(",") ?? [], usual.split(",")];
  const choose = (name: Choice, place: number) => CHOICES[name].values.find((value) => value === given[place]) ?? fallback[place];
  return Object.fromEntries(CHOICE_NAMES.map((name, place) => [name, choose(name, place)])) as Choices;
}

/** What is missing or makes no sense gets its default. Columns count from 1, and 0 is no queen. */
export function readSetup(fields: URLSearchParams): Setup {
  const size = clamp(Math.floor(Number(fields.get("n"))) || SIZES.usual, SIZES.least, SIZES.most);
  const columns = (fields.get("queens") ?? "").split(",").map((column) => Number(column) - 1);
  return {
    queens: upTo(size).map((row) => (upTo(size).includes(columns[row]) ? columns[row] : undefined)),
    view: fields.get("view") === "search" ? "search" : "play",
    goal: fields.get("goal") === "all" ? "all" : "one",
    isRace: fields.has("race"),
    strategies: ["a", "b"].map((name, place) => readChoices(fields.get(name), USUAL[place])),
  };
}

export function writeSetup({ queens, view, goal, isRace, strategies }: Setup): string {
  const [a, b] = strategies.map((choices) => CHOICE_NAMES.map((name) => choices[name]).join(","));
  const fields = [
    `n=${queens.length}`,
    placed(queens).length > 0 && `queens=${queens.map((column) => (column ?? -1) + 1).join(",")}`,
    view === "search" && "view=search",
    goal === "all" && "goal=all",
    isRace && "race",
    a !== USUAL[0] && `a=${a}`,
    b !== USUAL[1] && `b=${b}`,
  ];
  return fields.filter(Boolean).join("&");
}

export const strategyOf = ({ learning, ...orders }: Choices): Strategy => ({ ...(orders as Strategy), learning: learning === "on" });

export const placed = (queens: Queens): Atom[] => queens.flatMap((column, row) => (column === undefined ? [] : [[row, "=", column] as const]));

const LINES = [
  { slope: 0, name: "columns" },
  { slope: 1, name: "rising diagonals" },
  { slope: -1, name: "falling diagonals" },
];

/** Rows and columns are spoken of from 1, as in hints. */
export function queensModel(size: number): { model: Model; column: IntVar[] } {
  const model = new Model();
  const column = upTo(size).map((row) => model.intVar({ min: 0, max: size - 1 }, `row ${row + 1}`));
  for (const { slope, name } of LINES) model.require(allDifferent(column.map((c, row) => c.plus(slope * row))), name);
  model.word(column, { symbols: upTo(size).map((value) => [value, `${value + 1}`]) });
  return { model, column };
}

export const sourceFor = (size: number): string => `const range = { min: 0, max: ${size - 1} };
const column = model.intVars(${size}, range);
for (const slope of [0, 1, -1]) {
  const line = (c, row) => c.plus(slope * row);
  model.require(allDifferent(column.map(line)));
}`;
