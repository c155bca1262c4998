% The engine's constraints on graphs, and the rooted and directed ones that are built on them.
include "csp_natives.mzn";

predicate csp_connected(array [int] of int: from, array [int] of int: to, array [int] of var bool: nodes, array [int] of var bool: edges, int: first);
predicate csp_tree(array [int] of int: from, array [int] of int: to, array [int] of var bool: nodes, array [int] of var bool: edges, int: first);
predicate csp_acyclic(array [int] of int: from, array [int] of int: to, array [int] of var bool: nodes, array [int] of var bool: edges, int: first);
predicate csp_path(array [int] of int: from, array [int] of int: to, array [int] of var bool: nodes, array [int] of var bool: edges, int: first, var int: source, var int: sink);

function int: csp_first(array [int] of var bool: nodes) =
  if length(nodes) = 0 then 1 else min(index_set(nodes)) endif;

% Each present node but the root is one of `ends` for exactly one present edge.
predicate csp_one_edge_each(array [int] of int: ends, var int: root, array [int] of var bool: nodes, array [int] of var bool: edges) =
  nodes[root] /\ forall (node in index_set(nodes)) (
    sum (edge in index_set(edges) where ends[edge] = node) (edges[edge]) + (root = node) = nodes[node]
  );
