include "csp_natives.mzn";

predicate fzn_all_different_int(array [int] of var int: xs) = csp_all_different(xs);
