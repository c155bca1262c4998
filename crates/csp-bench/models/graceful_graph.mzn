% Labels for two joined cliques, such that the differences along the edges are all different.
include "globals.mzn";
int: n = 4;
int: edges = n * n;
array[1..2, 1..n] of var 0..edges: label;
constraint all_different(label);
constraint all_different([abs(label[k, i] - label[k, j]) | k in 1..2, i, j in 1..n where i < j]
                         ++ [abs(label[1, i] - label[2, i]) | i in 1..n]);
solve :: int_search(array1d(label), input_order, indomain_min) maximize label[2, n] - label[1, 1];
