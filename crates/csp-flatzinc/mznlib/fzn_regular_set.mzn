include "csp_natives.mzn";

predicate fzn_regular_set(array [int] of var int: x, int: Q, set of int: S, array [int, int] of int: d, int: q0, set of int: F) =
  csp_within(x, S) /\ csp_regular(x, [symbol | symbol in S], array1d(d), q0, F);
