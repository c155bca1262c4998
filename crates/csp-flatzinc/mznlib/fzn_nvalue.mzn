include "csp_natives.mzn";

predicate fzn_nvalue(var int: n, array [int] of var int: xs) =
  csp_nvalue(xs, n);
