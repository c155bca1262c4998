% The fewest presses that switch every light, where a press also switches the four neighbours.
int: n = 14;
array[1..n, 1..n] of var 0..1: press;
constraint forall(r, c in 1..n)(
  sum(i, j in 1..n where abs(i - r) + abs(j - c) <= 1)(press[i, j]) mod 2 = 1);
solve :: int_search(array1d(press), input_order, indomain_min) minimize sum(press);
