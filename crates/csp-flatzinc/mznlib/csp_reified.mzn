% What the reified forms of the global constraints share. None of it may restrict its arguments.
include "csp_natives.mzn";

% `truth` says whether the automaton accepts the items. A second automaton reads them and then
% `truth`. It has a column for all foreign symbols, a state for rejected words, and a final state.
predicate csp_accepts(array [int] of var int: items, int: states, set of int: symbols, array [int, int] of int: targets, int: start, set of int: accepting, var bool: truth) =
  let {
    int: foreign = max(symbols) + 1;
    int: no = foreign + 1;
    int: yes = no + 1;
    int: rejected = states + 1;
    int: final = rejected + 1;
    % MiniZinc 2.10 renumbers the states from 1, but not the rows.
    array [int, int] of int: next = array2d(1..states, symbols, array1d(targets));
  } in
    csp_regular(
      [csp_within_or(item, symbols, foreign) | item in items] ++ [no + bool2int(truth)],
      [symbol | symbol in min(symbols)..yes],
      [
        if state = final then 0
        elseif symbol >= no then final * bool2int((symbol = yes) = (state in accepting))
        elseif state = rejected \/ symbol = foreign then rejected
        elseif next[state, symbol] = 0 then rejected
        else next[state, symbol]
        endif
      | state in 1..final, symbol in min(symbols)..yes],
      start,
      {final}
    );

% The item if it is one of the values, and else the substitute.
function var int: csp_within_or(var int: item, set of int: values, int: substitute) :: promise_total =
  if dom(item) subset values then
    item
  else
    let {
      var values union {substitute}: result;
      constraint result = substitute <-> not (item in values);
      constraint forall (value in values) (result = value <-> item = value);
    } in result
  endif;

% Whether each of the values first occurs after the one before it, if it occurs at all.
predicate csp_first_in_order(array [int] of int: values, array [int] of var int: items) =
  let {
    int: never = length(items) + 1;
    array [int] of var int: first = [
      min([never] ++ [never - (never - place) * bool2int(items[place] = value) | place in 1..length(items)])
    | value in values];
  } in
    forall (i in 2..length(values)) (first[i] = never \/ first[i - 1] < first[i]);
