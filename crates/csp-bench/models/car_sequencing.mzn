% An order of cars in which few stretches have too many with one option.
include "globals.mzn";
include "noise.inc";
int: n = 12;
int: classes = 7;
array[1..n] of var 1..classes: car;
constraint global_cardinality(car, [c | c in 1..classes],
                              [sum(i in 1..n)(i mod classes + 1 = c) | c in 1..classes]);
array[1..4] of int: most = [1, 2, 1, 2];
array[1..4] of int: stretch = [2, 3, 3, 5];
solve :: int_search(car, input_order, indomain_min) minimize sum(o in 1..4, i in 0..n - stretch[o])(
  sum(j in 1..stretch[o])([noise(c, o, 0, 1) | c in 1..classes][car[i + j]]) > most[o]);
