% The engine has no set variables, so MiniZinc turns each into booleans.
include "nosets.mzn";
