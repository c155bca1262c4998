include "csp_natives.mzn";

predicate fzn_subcircuit_reif(array [int] of var int: xs, var bool: b) =
  if length(xs) = 0 then b else csp_subcircuit_reif(xs, min(index_set(xs)), b) endif;
