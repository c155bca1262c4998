include "csp_graphs.mzn";

predicate fzn_dtree(array [int] of int: from, array [int] of int: to, var int: root, array [int] of var bool: ns, array [int] of var bool: es) =
  csp_one_edge_each(to, root, ns, es) /\ csp_tree(from, to, ns, es, csp_first(ns));
