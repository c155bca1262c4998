include "csp_natives.mzn";

predicate fzn_alldifferent_except_0(array [int] of var int: vs) = csp_all_different_except_0(vs);
