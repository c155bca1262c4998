% The cheapest tour of many towns with few roads.
include "globals.mzn";
include "noise.inc";
int: n = 36;
array[1..n] of var 1..n: next;
constraint forall(a in 1..n)(next[a] in {a mod n + 1} union {noise(a, k, 1, n) | k in 1..3});
constraint circuit(next);
solve :: int_search(next, first_fail, indomain_min)
  minimize sum(a in 1..n)([noise(b, a, 1, 99) | b in 1..n][next[a]]);
