include "csp_natives.mzn";

predicate fzn_bin_packing(int: c, array [int] of var int: bin, array [int] of int: w) =
  if length(bin) = 0 then
    true
  else
    let { array [lb_array(bin)..ub_array(bin)] of var 0..c: load } in csp_pack(bin, w, load)
  endif;
