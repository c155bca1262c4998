include "csp_natives.mzn";

% As in fzn_disjunctive_strict, tasks that may have no duration are kept apart by pairs.
predicate fzn_disjunctive_strict_opt(array [int] of var opt int: start, array [int] of var int: duration) =
  forall (time in duration) (time >= 0) /\
  csp_disjunctive_opt([deopt(it) | it in start], duration, [occurs(it) | it in start]) /\
  forall (i, j in index_set(start) where i < j /\ (lb(duration[i]) <= 0 \/ lb(duration[j]) <= 0)) (
    absent(start[i]) \/ absent(start[j]) \/
    deopt(start[i]) + duration[i] <= deopt(start[j]) \/ deopt(start[j]) + duration[j] <= deopt(start[i])
  );
