% Rectangles in the shortest strip.
include "globals.mzn";
include "noise.inc";
int: n = 8;
array[1..n] of int: width = reverse(sort([noise(i, 1, 2, 7) | i in 1..n]));
array[1..n] of int: height = [noise(i, 2, 2, 9) | i in 1..n];
array[1..n] of var 0..12: x;
array[1..n] of var 0..sum(height): y;
constraint forall(i in 1..n)(x[i] + width[i] <= 12);
constraint diffn(x, y, width, height);
solve :: int_search([[y[i], x[i]][k] | i in 1..n, k in 1..2], input_order, indomain_min)
  minimize max(i in 1..n)(y[i] + height[i]);
