include "csp_graphs.mzn";

% The standard definition lets an edge leave an absent node, but not enter one.
predicate fzn_dag(array [int] of int: from, array [int] of int: to, array [int] of var bool: ns, array [int] of var bool: es) =
  forall (edge in index_set(es)) (es[edge] -> ns[to[edge]]) /\
  csp_acyclic(from, to, [true | node in ns], es, csp_first(ns));
