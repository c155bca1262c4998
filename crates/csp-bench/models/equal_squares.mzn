% Two halves of the first numbers, with equal sums and equal sums of squares.
include "globals.mzn";
int: n = 14;
array[1..2, 1..n] of var 1..2 * n: half;
constraint all_different(half) /\ half[1, 1] < half[2, 1];
constraint forall(k in 1..2, i in 2..n)(half[k, i - 1] < half[k, i]);
constraint forall(k in 1..2)(2 * sum(half[k, ..]) = sum(1..2 * n));
constraint forall(k in 1..2)(2 * sum(x in half[k, ..])(x * x) = sum(x in 1..2 * n)(x * x));
solve :: int_search(array1d(half), first_fail, indomain_min) maximize half[2, 1] + half[1, n];
