% The shortest tour of some towns.
include "globals.mzn";
include "noise.inc";
int: n = 18;
function int: distance(int: a, int: b) = sum(k in 1..2)(abs(noise(a, k, 0, 500) - noise(b, k, 0, 500)));
array[1..n] of var 1..n: next;
constraint circuit(next);
solve :: int_search(next, first_fail, indomain_min)
  minimize sum(a in 1..n)([distance(a, b) | b in 1..n][next[a]]);
