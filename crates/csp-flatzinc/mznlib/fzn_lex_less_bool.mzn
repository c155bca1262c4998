include "csp_natives.mzn";

predicate fzn_lex_less_bool(array [int] of var bool: x, array [int] of var bool: y) = csp_lex_less(x, y);
