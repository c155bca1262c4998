include "all_different.mzn";
include "csp_natives.mzn";

predicate fzn_subcircuit(array [int] of var int: xs) =
  if length(xs) = 0 then true else csp_within(xs, index_set(xs)) /\ csp_subcircuit(xs, min(index_set(xs))) endif;
