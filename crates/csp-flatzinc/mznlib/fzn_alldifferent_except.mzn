include "csp_natives.mzn";
include "global_cardinality_low_up.mzn";

% With several exempt values, the others are counted, unless they outnumber the pairs of items.
predicate fzn_alldifferent_except(array [int] of var int: xs, set of int: except) =
  if length(xs) < 2 then
    true
  else
    let {
      bool: is_bounded = forall (x in xs) (has_bounds(x));
      set of int: exempt = if is_bounded then dom_array(xs) intersect except else except endif;
      set of int: others = if is_bounded then dom_array(xs) diff except else {} endif;
    } in
      if exempt = {} then
        csp_all_different(xs)
      elseif min(exempt) = max(exempt) then
        csp_all_different_except_0([x - min(exempt) | x in xs])
      elseif is_bounded /\ card(others) <= length(xs) * length(xs) then
        global_cardinality(xs, [value | value in others], [0 | value in others], [1 | value in others])
      else
        forall (i, j in index_set(xs) where i < j) (xs[i] != xs[j] \/ xs[i] in except)
      endif
  endif;
