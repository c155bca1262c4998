include "csp_natives.mzn";

predicate fzn_lex_lesseq_int(array [int] of var int: xs, array [int] of var int: ys) = csp_lex_lesseq(xs, ys);
