include "csp_natives.mzn";

% Each new value takes a place, so none is greater than the number of places.
predicate fzn_seq_precede_chain_int(array [int] of var int: xs) =
  forall (item in xs) (item <= length(xs)) /\ csp_value_precedence([value | value in 1..length(xs)], xs);
