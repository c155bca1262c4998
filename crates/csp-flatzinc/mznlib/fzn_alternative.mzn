include "csp_natives.mzn";

predicate fzn_alternative(var opt int: span_start, var int: span_duration, array [int] of var opt int: start, array [int] of var int: duration) =
  (absent(span_start) -> span_duration = 0) /\
  csp_alternative(
    [deopt(it) | it in [span_start] ++ array1d(start)],
    [span_duration] ++ array1d(duration),
    [occurs(it) | it in [span_start] ++ array1d(start)]
  );
