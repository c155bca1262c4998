include "csp_natives.mzn";

predicate fzn_subcircuit(array [int] of var int: x) =
  if length(x) = 0 then true else csp_within(x, index_set(x)) /\ csp_subcircuit(x, min(index_set(x))) endif;
