include "csp_natives.mzn";

predicate fzn_value_precede_int(int: s, int: t, array [int] of var int: x) = csp_value_precedence([s, t], x);
