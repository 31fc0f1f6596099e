A keyword table may use its own words and SeleniumLibrary's. Its text stays text.

  $ . "$TESTDIR/site.sh"
  $ cat > steps.csv <<'END'
  > Test Case,Step No,Keyword,Target,Value,Tags
  > greets,1,Type,Name,C:\new @{x} a=b,smoke
  > ,2,Click Button,Greet,,
  > ,3,Verify Text,#out,C:\new @{x} a=b,
  > leaves,1,Select,greeting,Bye,
  > leaves,2,Wave,,,
  > END
  $ import_and_run steps.csv
  2 tests from 2 files
  4 of 4 GUI calls run natively (100%)
  1 step has no translation, and fails when run:
       1  Wave  (steps.csv:6)
  passed greets
  FAILED leaves
  error: this has no translation: Wave
  1 passed, 1 failed

As people save it, it gives the same.

  $ mbt import steps.csv > clean 2> errors
  $ { printf '\357\273\277Our tests;;;\r\n;;;\r\n'; sed '1s/.*/\U&/; s/,/;/g; s/$/\r/; 3s/$/\n/' steps.csv; } > saved
  $ mv saved steps.csv; mbt import steps.csv 2> errors | diff clean -

  $ printf 'Value,Keyword,Locator\nAda,Type,id=who\n' > turned.csv; mbt import turned.csv 2> errors | grep type
    type id("who"), "Ada"

A workbook's strings, runs, numbers and gaps are read as they are shown. A date has no one spelling.

  $ python3 "$TESTDIR/workbook.py" book.xlsx; import_and_run book.xlsx
  1 test from 2 files
  3 of 3 GUI calls run natively (100%)
  passed greets
  1 passed, 0 failed
  $ python3 "$TESTDIR/workbook.py" dated.xlsx date; mbt import dated.xlsx 2>&1 | grep error
  dated.xlsx[Steps]:1:1: error: cell D4 holds a date or a time, which has no one spelling
  $ head -c 300 book.xlsx > cut.xlsx; mbt import cut.xlsx 2>&1 | grep error
  mbt: error: cannot read xl/workbook.xml in cut.xlsx: this is not a whole zip file

  $ printf 'name,age\nAda,36\n' > people.csv; mbt import people.csv 2>&1 | grep error
  people.csv:1:1: error: no column is called Keyword, Action, Command or Step
  $ printf 'Keyword,Target\nClick,a\n,b\n' > gap.csv; mbt import gap.csv 2>&1 | grep error
  gap.csv:3:1: error: this row has arguments, but no keyword
