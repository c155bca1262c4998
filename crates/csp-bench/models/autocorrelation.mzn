% The sequence of signs that is least like its own shifts.
int: n = 17;
array[1..n] of var {-1, 1}: sign;
array[int] of var int: likeness = [sum(i in 1..n - k)(sign[i] * sign[i + k]) | k in 1..n - 1];
solve :: int_search(sign, input_order, indomain_min) minimize sum(c in likeness)(c * c);
