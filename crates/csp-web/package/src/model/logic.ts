import { ModelError, described, listOf } from "../errors.js";
import { BoolVar, type Declaration, type Expr, IntVar, sum, weightedSum } from "./expressions.js";
import type { Int } from "./integers.js";
import type { Argument, Node } from "./nodes.js";

/** How much a constraint removes before each guess. */
export type Strength = "check" | "value" | "bounds" | "domain" | "singleton" | "adaptive";

export type Relation = "=" | "!=" | "<=" | ">=";

/** Anything that is true or false in a solution. */
export type Condition = Constraint | BoolVar;

/** An atom, or a boolean variable for the atom that it is true. */
export type Literal = Atom | BoolVar;

/** @internal Without a variable, it compares 0 with the value. */
export interface Fact {
  readonly declaration: Declaration | undefined;
  readonly relation: Relation;
  readonly value: bigint;
}

/** @internal As a saved model has them. */
export interface Labels {
  readonly not?: boolean;
  readonly name?: string;
  readonly says?: string;
  readonly strength?: Strength;
}

/** A statement about variables. It has no effect until a model requires it. */
export class Constraint {
  /** @internal */
  readonly form: Node | Fact;
  /** @internal */
  readonly labels: Labels;

  /** @internal */
  constructor(form: Node | Fact, labels: Labels = {}) {
    this.form = form;
    this.labels = labels;
  }

  /** @internal */
  get description(): string {
    return "a constraint";
  }

  not(): Constraint {
    return this.#labelled({ not: !this.labels.not });
  }

  and(other: Condition): Constraint {
    return allOf([this, other]);
  }

  or(other: Condition): Constraint {
    return anyOf([this, other]);
  }

  implies(other: Condition): Constraint {
    return constraintOf("implies", this, condition(other));
  }

  iff(other: Condition): Constraint {
    return constraintOf("iff", this, condition(other));
  }

  /** The expression that is `weight` where this holds, and 0 elsewhere. */
  times(weight: Int): Expr {
    return weightedSum([weight], [this]);
  }

  /** The name by which `why`, hints and traces speak of it. */
  named(name: string): Constraint {
    return this.#labelled({ name });
  }

  /** The template of the sentence for a hint that follows from this rule alone. */
  says(template: string): Constraint {
    return this.#labelled({ says: template });
  }

  strength(strength: Strength): Constraint {
    return this.#labelled({ strength });
  }

  #labelled(labels: Labels): Constraint {
    return new Constraint(this.form, { ...this.labels, ...labels });
  }
}

const OPPOSITES = {
  "=": { relation: "!=", shift: 0n },
  "!=": { relation: "=", shift: 0n },
  "<=": { relation: ">=", shift: 1n },
  ">=": { relation: "<=", shift: -1n },
} as const;
const SIGNS = { "=": "=", "!=": "≠", "<=": "≤", ">=": "≥" };

/** A comparison of one variable with a constant, such as `x.is(3)`. */
export class Atom extends Constraint {
  /** @internal */
  declare readonly form: Fact;

  /** Its variable, without any shift. `always` and `never` have none. */
  get variable(): IntVar | undefined {
    return this.form.declaration && handleOf(this.form.declaration);
  }

  get relation(): Relation {
    return this.form.relation;
  }

  get value(): number {
    return Number(this.form.value);
  }

  override not(): Atom {
    const { relation, shift } = OPPOSITES[this.relation];
    return new Atom({ ...this.form, relation, value: this.form.value + shift });
  }

  /** Such as `r3c4≠7`. */
  override toString(): string {
    return `${this.variable?.toString() ?? 0}${SIGNS[this.relation]}${this.form.value}`;
  }
}

const handles = new WeakMap<Declaration, IntVar>();

/** @internal The same object each time, so that `atom.variable === x` works. */
export function handleOf(declaration: Declaration, Kind = IntVar): IntVar {
  const handle = handles.get(declaration) ?? new Kind(declaration);
  handles.set(declaration, handle);
  return handle;
}

export const always: Atom = new Atom({ declaration: undefined, relation: "=", value: 0n });
export const never: Atom = always.not();

/** @internal */
export const constraintOf = (kind: string, ...args: Argument[]): Constraint => new Constraint({ kind, args });

/** @internal */
export function condition(value: Condition): Constraint {
  if (value instanceof Constraint) return value;
  if (value instanceof BoolVar) return value.isTrue();
  // This is what `x === 3` gives.
  const advice = typeof value === "boolean" ? "; write x.equals(3) and not x === 3, or use always or never" : "";
  throw new ModelError(`expected a constraint, not ${described(value)}${advice}`);
}

/** @internal */
export function atom(value: Literal): Atom {
  const stated = condition(value);
  if (stated instanceof Atom) return stated;
  throw new ModelError("expected an atom such as x.is(3), not another constraint; model.reify gives a variable for one");
}

export const allOf = (parts: Iterable<Condition>): Constraint => new Constraint({ kind: "all_of", args: listOf(parts, condition) });
export const anyOf = (parts: Iterable<Condition>): Constraint => new Constraint({ kind: "any_of", args: listOf(parts, condition) });
export const clause = (atoms: Iterable<Literal>): Constraint => new Constraint({ kind: "clause", args: listOf(atoms, atom) });

export const atMostOne = (parts: Iterable<Condition>): Constraint => sum(listOf(parts, condition)).atMost(1);

export function exactlyOne(parts: Iterable<Condition>): Constraint {
  const all = listOf(parts, condition);
  // Learning and hints do far better with "at least one" as a clause.
  return all.every((part) => part instanceof Atom) ? clause(all).and(atMostOne(all)) : sum(all).equals(1);
}
