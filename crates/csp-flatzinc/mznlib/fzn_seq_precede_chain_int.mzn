include "csp_natives.mzn";

% Each new value takes a place, so none is greater than the number of places.
predicate fzn_seq_precede_chain_int(array [int] of var int: X) =
  forall (item in X) (item <= length(X)) /\ csp_value_precedence([value | value in 1..length(X)], X);
