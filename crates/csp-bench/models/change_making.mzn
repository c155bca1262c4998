% The fewest coins of odd denominations that make an amount.
include "noise.inc";
int: n = 12;
int: amount = 30011;
array[1..n] of int: coin = reverse(sort([noise(i, 1, 100, 999) | i in 1..n]));
array[1..n] of var 0..300: used;
constraint sum(i in 1..n)(coin[i] * used[i]) = amount;
solve :: int_search(used, input_order, indomain_reverse_split) minimize sum(used);
