include "csp_graphs.mzn";

predicate fzn_tree(array [int] of int: from, array [int] of int: to, var int: root, array [int] of var bool: ns, array [int] of var bool: es) =
  ns[root] /\ csp_tree(from, to, ns, es, csp_first(ns));
