% Which warehouses to open, and which of them supplies each shop.
include "noise.inc";
int: n = 19;
int: m = 8;
array[1..n] of var 1..m: supplier;
array[1..m] of var bool: is_open;
constraint forall(s in 1..n)(is_open[supplier[s]]);
constraint forall(w in 1..m)(sum(s in 1..n)(supplier[s] = w) <= noise(w, 0, 2, 5));
solve :: seq_search([int_search(supplier, first_fail, indomain_min), bool_search(is_open, input_order, indomain_min)])
  minimize 60 * sum(is_open) + sum(s in 1..n)([noise(s, w, 1, 99) | w in 1..m][supplier[s]]);
