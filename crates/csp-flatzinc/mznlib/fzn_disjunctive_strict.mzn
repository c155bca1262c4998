include "csp_natives.mzn";

% The engine lets a task of no duration lie inside another, so those are kept apart by pairs.
predicate fzn_disjunctive_strict(array [int] of var int: s, array [int] of var int: d) =
  forall (duration in d) (duration >= 0) /\ csp_disjunctive(s, d) /\
  forall (i, j in index_set(s) where i < j /\ (lb(d[i]) <= 0 \/ lb(d[j]) <= 0)) (
    s[i] + d[i] <= s[j] \/ s[j] + d[j] <= s[i]
  );
