% Three colours for the first numbers, with no three of one colour at equal steps.
int: n = 27;
array[1..n] of var 1..3: colour;
constraint forall(i in 1..n, step in 1..(n - i) div 2)(
  colour[i] != colour[i + step] \/ colour[i] != colour[i + 2 * step]);
solve :: int_search(colour, input_order, indomain_min) satisfy;
