% The densest pattern that the Game of Life leaves as it is.
int: n = 7;
array[-1..n + 2, -1..n + 2] of var 0..1: alive;
constraint forall(r, c in -1..n + 2 where min(r, c) < 1 \/ max(r, c) > n)(alive[r, c] = 0);
constraint forall(r, c in 0..n + 1)(
  let { var 0..8: near = sum(i, j in -1..1 where i != 0 \/ j != 0)(alive[r + i, c + j]) } in
  (near = 3 -> alive[r, c] = 1) /\ (alive[r, c] = 1 -> near in 2..3));
solve :: int_search(array1d(alive), input_order, indomain_max) maximize sum(alive);
