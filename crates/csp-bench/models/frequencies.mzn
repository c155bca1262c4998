% Frequencies that keep neighbouring transmitters apart, in the narrowest band.
include "noise.inc";
int: n = 13;
array[1..n] of var 0..300: frequency;
constraint forall(i, j in 1..n where i < j /\ noise(i, j, 0, 3) > 0)(
  abs(frequency[i] - frequency[j]) >= noise(j, i, 5, 30));
solve :: int_search(frequency, first_fail, indomain_split) minimize max(frequency);
