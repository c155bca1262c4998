include "count.mzn";
include "csp_natives.mzn";

predicate fzn_global_cardinality(array [int] of var int: xs, array [int] of int: cover, array [int] of var int: count) =
  csp_within(count, 0..length(xs)) /\ length(xs) >= sum(count) /\ csp_cardinality(xs, cover, count);
