% The most valuable items that keep within each of several capacities.
include "noise.inc";
int: n = 30;
array[1..n] of var 0..1: take;
constraint forall(k in 1..5)(sum(i in 1..n)(noise(i, k, 1, 99) * take[i]) <= 22 * n);
solve :: int_search(take, input_order, indomain_max)
  maximize sum(i in 1..n)(noise(i, 0, 20, 199) * take[i]);
