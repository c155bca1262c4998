include "csp_natives.mzn";

predicate fzn_table_int(array [int] of var int: xs, array [int, int] of int: tuples) =
  if length(xs) = 0 then true else csp_table(xs, array1d(tuples)) endif;
