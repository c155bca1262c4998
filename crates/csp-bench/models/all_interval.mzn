% An order of the notes in which all the intervals differ, with the highest notes earliest.
include "globals.mzn";
int: n = 11;
array[1..n] of var 1..n: note;
constraint all_different(note);
constraint all_different([abs(note[i] - note[i - 1]) | i in 2..n]);
solve :: int_search(note, first_fail, indomain_min) minimize sum(i in 1..n)(i * note[i]);
