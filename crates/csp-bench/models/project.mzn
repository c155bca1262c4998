% The shortest schedule of tasks with precedences that share three resources.
include "globals.mzn";
include "noise.inc";
int: n = 18;
array[1..n] of int: length = [noise(i, 0, 1, 9) | i in 1..n];
array[1..n] of var 0..sum(length): start;
var 0..sum(length): end;
constraint forall(i, j in 1..n where i < j /\ noise(i, j + 9, 0, 7) = 0)(start[i] + length[i] <= start[j]);
constraint forall(i in 1..n)(start[i] + length[i] <= end);
constraint forall(r in 1..3)(cumulative(start, length, [noise(i, r, 0, 6) | i in 1..n], 10));
solve :: int_search(start ++ [end], smallest, indomain_min) minimize end;
