include "csp_natives.mzn";

% The engine keeps a rectangle without an area out of the others, so it is not told of those.
predicate fzn_diffn_nonstrict(array [int] of var int: x, array [int] of var int: y, array [int] of var int: dx, array [int] of var int: dy) =
  let {
    set of int: solid = {i | i in index_set(x) where has_bounds(dx[i]) /\ has_bounds(dy[i]) /\ lb(dx[i]) > 0 /\ lb(dy[i]) > 0};
  } in
    csp_diffn([x[i] | i in solid], [y[i] | i in solid], [dx[i] | i in solid], [dy[i] | i in solid]) /\
    forall (i, j in index_set(x) where i < j /\ not (i in solid /\ j in solid)) (
      exists (k in [i, j]) (dx[k] = 0 \/ dy[k] = 0) \/
      x[i] + dx[i] <= x[j] \/ x[j] + dx[j] <= x[i] \/ y[i] + dy[i] <= y[j] \/ y[j] + dy[j] <= y[i]
    );
