include "csp_natives.mzn";

predicate fzn_sliding_sum(int: low, int: up, int: window_size, array [int] of var int: xs) =
  if window_size = 0 then 0 in low..up else csp_sliding_sum(xs, window_size, low, up) endif;
