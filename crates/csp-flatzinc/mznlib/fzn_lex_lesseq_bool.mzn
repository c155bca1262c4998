include "csp_natives.mzn";

predicate fzn_lex_lesseq_bool(array [int] of var bool: xs, array [int] of var bool: ys) = csp_lex_lesseq(xs, ys);
