include "csp_natives.mzn";

predicate fzn_bin_packing_load(array [int] of var int: load, array [int] of var int: bin, array [int] of int: weight) =
  csp_pack(bin, weight, load);
