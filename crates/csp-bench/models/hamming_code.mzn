% Words of bits that all differ in at least five places. There are not this many.
include "globals.mzn";
int: n = 7;
int: bits = 9;
array[1..n, 1..bits] of var bool: word;
constraint forall(a, b in 1..n where a < b)(sum(k in 1..bits)(word[a, k] xor word[b, k]) >= 5);
constraint forall(a in 2..n)(lex_less(word[a - 1, ..], word[a, ..]));
constraint forall(k in 1..bits)(not word[1, k]);
solve :: bool_search(array1d(word), input_order, indomain_min) satisfy;
