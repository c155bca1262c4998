include "csp_graphs.mzn";

predicate fzn_path(array [int] of int: from, array [int] of int: to, var int: source, var int: sink, array [int] of var bool: ns, array [int] of var bool: es) =
  csp_within([source, sink], index_set(ns)) /\ csp_path(from, to, ns, es, csp_first(ns), source, sink);
