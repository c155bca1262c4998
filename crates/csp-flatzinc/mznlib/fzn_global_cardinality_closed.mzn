include "global_cardinality.mzn";
include "csp_natives.mzn";

predicate fzn_global_cardinality_closed(array [int] of var int: xs, array [int] of int: cover, array [int] of var int: count) =
  csp_within(xs, array2set(cover)) /\ csp_within(count, 0..length(xs)) /\ length(xs) >= sum(count) /\
  csp_cardinality_closed(xs, cover, count);
