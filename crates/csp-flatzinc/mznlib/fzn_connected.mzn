include "csp_graphs.mzn";

predicate fzn_connected(array [int] of int: from, array [int] of int: to, array [int] of var bool: ns, array [int] of var bool: es) =
  exists(ns) /\ csp_connected(from, to, ns, es, csp_first(ns));
