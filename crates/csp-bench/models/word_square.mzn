% A square whose rows and columns are all words of a made-up language.
include "globals.mzn";
include "noise.inc";
int: n = 1100;
array[1..n, 1..5] of int: words = array2d(1..n, 1..5, [noise(w, k, 1, 26) | w in 1..n, k in 1..5]);
array[1..5, 1..5] of var 1..26: letter;
constraint forall(i in 1..5)(table(letter[i, ..], words) /\ table(letter[.., i], words));
solve :: int_search(array1d(letter), first_fail, indomain_min) satisfy;
