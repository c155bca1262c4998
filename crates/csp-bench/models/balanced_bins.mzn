% Items in bins, with the fullest as light as it can be.
include "globals.mzn";
include "noise.inc";
int: n = 22;
int: m = 7;
array[1..n] of int: size = reverse(sort([noise(i, 2, 200, 999) | i in 1..n]));
array[1..n] of var 1..m: bin;
array[1..m] of var 0..sum(size): load;
constraint bin_packing_load(load, bin, size);
constraint forall(i in 1..m)(bin[i] <= i);
solve :: int_search(bin, input_order, indomain_min) minimize max(load);
