include "csp_natives.mzn";

% The engine lets a task of no duration lie inside another, so those are kept apart by pairs.
predicate fzn_disjunctive_strict(array [int] of var int: start, array [int] of var int: duration) =
  forall (time in duration) (time >= 0) /\ csp_disjunctive(start, duration) /\
  forall (i, j in index_set(start) where i < j /\ (lb(duration[i]) <= 0 \/ lb(duration[j]) <= 0)) (
    start[i] + duration[i] <= start[j] \/ start[j] + duration[j] <= start[i]
  );
