include "csp_reified.mzn";

predicate fzn_value_precede_chain_int_reif(array [int] of int: order, array [int] of var int: xs, var bool: b) =
  b <-> csp_first_in_order(order, array1d(xs));
