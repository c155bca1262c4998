% Queens on a board whose diagonals wrap round. An even size has no solution.
include "globals.mzn";
int: n = 12;
array[0..n - 1] of var 0..n - 1: column;
constraint all_different(column);
constraint all_different([(column[r] + r) mod n | r in 0..n - 1]);
constraint all_different([(column[r] + n - r) mod n | r in 0..n - 1]);
solve :: int_search(column, input_order, indomain_min) satisfy;
