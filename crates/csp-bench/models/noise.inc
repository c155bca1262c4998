% A number from `low` to `high` that looks random, so that a model needs no data file.
function int: noise(int: a, int: b, int: low, int: high) =
  let { int: mixed = (a * 7919 + b * 104729 + 13) mod 1000003 } in
  low + (mixed * mixed mod 999983 * mixed mod 65521) mod (high - low + 1);
