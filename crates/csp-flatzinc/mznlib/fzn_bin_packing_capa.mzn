include "csp_natives.mzn";

predicate fzn_bin_packing_capa(array [int] of int: capacity, array [int] of var int: bin, array [int] of int: weight) =
  let { array [index_set(capacity)] of var 0..sum(weight): load } in
    forall (b in index_set(capacity)) (load[b] <= capacity[b]) /\ csp_pack(bin, weight, load);
