% The order of jobs on one machine that is least late.
include "globals.mzn";
include "noise.inc";
int: n = 10;
array[1..n] of int: length = [noise(j, 1, 10, 99) | j in 1..n];
array[1..n] of var 1..n: job;
array[1..n] of var 1..n: turn;
array[0..n] of var 0..sum(length): done;
constraint inverse(job, turn);
constraint done[0] = 0 /\ forall(t in 1..n)(done[t] = done[t - 1] + length[job[t]]);
solve :: int_search(job, input_order, indomain_min)
  minimize sum(j in 1..n)(noise(j, 2, 1, 5) * max(0, done[turn[j]] - noise(j, 3, 0, 30 * n)));
