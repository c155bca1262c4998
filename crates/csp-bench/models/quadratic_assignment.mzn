% Places for some workshops, so that goods travel least.
include "globals.mzn";
include "noise.inc";
int: n = 9;
array[1..n, 1..n] of int: distance = array2d(1..n, 1..n,
  [sum(k in 1..2)(abs(noise(a, k, 0, 40) - noise(b, k, 0, 40))) | a, b in 1..n]);
array[1..n] of var 1..n: place;
constraint all_different(place);
solve :: int_search(place, input_order, indomain_min)
  minimize sum(i, j in 1..n where i < j /\ noise(i, j, 0, 1) = 0)(noise(j, i, 1, 9) * distance[place[i], place[j]]);
