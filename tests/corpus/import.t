Other tools' files import, pass `mbt check` and plan. CORPUS names a folder of them.

  $ test -d "$CORPUS" || exit 80
  $ for folder in "$CORPUS"/side/*; do mbt import "$folder" -o all.mbt 2>&1 | head -1; mbt check all.mbt; done
  7 tests from 1 file
  all.mbt: no errors
  87 tests, 5 keywords from 26 files
  all.mbt: no errors
  12 tests from 8 files
  all.mbt: no errors
  $ for file in "$CORPUS"/graphwalker/*.json "$CORPUS"/graphwalker/*.graphml; do
  >   mbt import "$file" -o one.mbt 2> errors || { sed -n 's|.*/\(.*: error: \)|\1|p' errors; continue; }
  >   mbt plan one.mbt > plan 2> errors || echo "$file does not plan"
  > done
  ModelWithPredefinedPath_unknown_edge.json:43:63: error: the predefined path has `e4`, which is no edge
  singleStartVertex.graphml:2:1: error: this model has no vertex to start at

The shortest walks over every edge have 9, 17, 26 and 1,820 steps.

  $ for name in 2-Login.json UC01.json PetClinic.json SuperLarge.json SuperLarge.graphml; do
  >   mbt import "$CORPUS/graphwalker/$name" -o one.mbt 2> errors
  >   mbt plan one.mbt | grep '^# suite\|^#   transitions'
  > done
  # suite Login_coverage of Login: 1 test, 9 steps
  #   transitions: 9 of 9
  # suite UC01_coverage of UC01: 1 test, 17 steps
  #   transitions: 12 of 12
  # suite PetClinic_coverage of PetClinic: 1 test, 26 steps
  #   transitions: 25 of 25
  # suite SuperLarge_coverage of SuperLarge: 1 test, 1,820 steps
  #   transitions: 1,550 of 1,550
  #   transitions: 1,550 of 1,550
