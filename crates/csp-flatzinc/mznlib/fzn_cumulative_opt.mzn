include "csp_natives.mzn";

predicate fzn_cumulative_opt(array [int] of var opt int: start, array [int] of var int: duration, array [int] of var int: resource, var int: capacity) =
  csp_cumulative_opt([deopt(it) | it in start], duration, [occurs(it) | it in start], resource, capacity);
