include "csp_natives.mzn";

predicate fzn_lex_lesseq_bool(array [int] of var bool: x, array [int] of var bool: y) = csp_lex_lesseq(x, y);
