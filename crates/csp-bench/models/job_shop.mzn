% The shortest schedule of jobs that each visit every machine, by ordering the pairs of tasks.
include "globals.mzn";
include "noise.inc";
int: n = 8;
int: m = 7;
array[1..n, 1..m] of int: length = array2d(1..n, 1..m, [noise(j, k, 10, 99) | j in 1..n, k in 1..m]);
array[1..n, 1..m] of var 0..2000: start;
var 0..2000: end;
constraint forall(j in 1..n)(
  let { array[int] of int: route = arg_sort([noise(k, j + 50, 0, 9999) | k in 1..m]) } in
  forall(k in 1..m)(start[j, route[k]] + length[j, route[k]] <=
                    if k < m then start[j, route[k + 1]] else end endif));
constraint forall(k in 1..m)(disjunctive(start[.., k], length[.., k]));
constraint forall(k in 1..m, i, j in 1..n where i < j)(
  start[i, k] + length[i, k] <= start[j, k] \/ start[j, k] + length[j, k] <= start[i, k]);
array[int] of var bool: first =
  [start[i, k] + length[i, k] <= start[j, k] | k in 1..m, i, j in 1..n where i < j];
solve :: seq_search([bool_search(first, input_order, indomain_max),
                     int_search([end] ++ array1d(start), input_order, indomain_min)]) minimize end;
