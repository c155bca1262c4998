% Day, night and free shifts that keep the rules of rest, and are disliked least.
include "globals.mzn";
include "noise.inc";
int: n = 11;
int: nurses = 5;
array[1..6, 1..3] of int: rule = [|2, 3, 1|4, 4, 1|4, 5, 1|6, 6, 1|6, 0, 1|0, 0, 1|];
array[1..n, 1..nurses] of var 1..3: shift;
constraint forall(p in 1..nurses)(regular(shift[.., p], 6, 3, rule, 1, 1..6));
constraint forall(d in 1..n)(global_cardinality(shift[d, ..], [1, 2], [2, 1]));
solve :: int_search(array1d(shift), input_order, indomain_min)
  minimize sum(d in 1..n, p in 1..nurses)([noise(d, 3 * p + s, 0, 9) | s in 1..3][shift[d, p]]);
