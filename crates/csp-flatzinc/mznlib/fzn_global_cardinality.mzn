include "csp_natives.mzn";

predicate fzn_global_cardinality(array [int] of var int: x, array [int] of int: cover, array [int] of var int: counts) =
  csp_within(counts, 0..length(x)) /\ length(x) >= sum(counts) /\ csp_cardinality(x, cover, counts);
