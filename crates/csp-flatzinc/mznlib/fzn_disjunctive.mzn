include "csp_natives.mzn";

predicate fzn_disjunctive(array [int] of var int: start, array [int] of var int: duration) =
  forall (time in duration) (time >= 0) /\ csp_disjunctive(start, duration);
