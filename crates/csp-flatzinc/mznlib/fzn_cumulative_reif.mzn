% The load is greatest at some start. Over a long horizon, the standard form also counts the demand
% of a task that has no duration.
predicate fzn_cumulative_reif(array [int] of var int: start, array [int] of var int: duration, array [int] of var int: resource, var int: capacity, var bool: bb) =
  bb <-> forall (moment in start) (
    sum (i in index_set(start)) (resource[i] * bool2int(start[i] <= moment /\ moment < start[i] + duration[i])) <= capacity
  );
