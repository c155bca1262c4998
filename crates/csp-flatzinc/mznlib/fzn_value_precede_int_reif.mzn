include "csp_reified.mzn";

predicate fzn_value_precede_int_reif(int: before, int: after, array [int] of var int: xs, var bool: b) =
  b <-> csp_first_in_order([before, after], array1d(xs));
