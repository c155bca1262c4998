% The standard form can be true where a window's sum is out of range.
predicate fzn_sliding_sum_reif(int: low, int: up, int: window_size, array [int] of var int: xs, var bool: b) =
  let {
    array [int] of var int: items = array1d(xs);
  } in
    b <-> forall (before in 0..length(items) - window_size) (
      sum (place in before + 1..before + window_size) (items[place]) in low..up
    );
