% The parity function that disagrees with the fewest samples.
include "noise.inc";
int: n = 20;
array[1..n] of var bool: bit;
array[1..2 * n] of var bool: wrong;
constraint forall(s in 1..2 * n)(
  xorall([bit[i] | i in 1..n where noise(s, i, 0, 1) = 1] ++ [wrong[s], noise(s, 0, 0, 1) = 1]));
solve :: bool_search(bit, input_order, indomain_min) minimize sum(wrong);
