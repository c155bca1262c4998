% The shortest round trip through five towns, with the set of towns that are left by a long road.
include "globals.mzn";

set of int: Town = 1..5;
array [Town, Town] of int: distance =
  [| 0, 3, 9, 7, 2
   | 3, 0, 4, 8, 6
   | 9, 4, 0, 1, 9
   | 7, 8, 1, 0, 5
   | 2, 6, 9, 5, 0 |];

array [Town] of var Town: next;
var set of Town: long;
var int: total = sum (town in Town) (distance[town, next[town]]);

constraint circuit(next);
constraint next[1] = 2;
constraint forall (town in Town) (town in long <-> distance[town, next[town]] > 3);

solve minimize total;
output ["\(total) by \(next), long from \(long)\n"];
