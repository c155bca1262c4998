include "csp_natives.mzn";

predicate fzn_disjunctive_opt(array [int] of var opt int: start, array [int] of var int: duration) =
  csp_disjunctive_opt([deopt(it) | it in start], duration, [occurs(it) | it in start]);
