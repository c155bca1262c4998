include "csp_natives.mzn";

predicate fzn_disjunctive(array [int] of var int: s, array [int] of var int: d) =
  forall (duration in d) (duration >= 0) /\ csp_disjunctive(s, d);
