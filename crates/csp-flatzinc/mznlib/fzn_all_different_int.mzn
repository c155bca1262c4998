include "csp_natives.mzn";

predicate fzn_all_different_int(array [int] of var int: x) = csp_all_different(x);
