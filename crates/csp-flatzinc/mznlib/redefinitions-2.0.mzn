predicate bool_clause_reif(array [int] of var bool: positive, array [int] of var bool: negative, var bool: truth);
predicate array_int_maximum(var int: greatest, array [int] of var int: items);
predicate array_int_minimum(var int: least, array [int] of var int: items);

% Declared so that the solver gets to refuse floats in its own words.
predicate array_float_maximum(var float: greatest, array [int] of var float: items);
predicate array_float_minimum(var float: least, array [int] of var float: items);
