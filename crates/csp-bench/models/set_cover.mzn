% The cheapest sets that cover every point.
include "noise.inc";
int: n = 40;
array[1..n] of var 0..1: chosen;
constraint forall(p in 1..3 * n)(sum(s in 1..n where noise(p, s, 0, 5) = 0)(chosen[s]) >= 1);
solve :: int_search(chosen, input_order, indomain_min) minimize sum(s in 1..n)(noise(0, s, 1, 9) * chosen[s]);
