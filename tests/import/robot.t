Robot Framework's resources, variables, templates, embedded arguments, FOR and IF run in a browser.

  $ . "$TESTDIR/site.sh"; mkdir suite
  $ cat > suite/page.resource <<'END'
  > *** Settings ***
  > Library    SeleniumLibrary
  > *** Variables ***
  > ${OUT}    id:out
  > @{NAMES}    Ada    Grace
  > *** Keywords ***
  > Greet
  >     [Arguments]    ${name}    ${loud}=${False}
  >     Input Text    who    ${name}
  >     IF    ${loud}
  >         Select Checkbox    loud
  >     END
  >     Click Button    Greet
  > It says "${text}"
  >     Element Text Should Be    ${OUT}
  >     ...    ${text}
  > END
  $ cat > suite/greet.robot <<'END'
  > *** Settings ***
  > Resource    page.resource
  > Test Setup    Title Should Be    Greeter
  > *** Test Cases ***
  > Each name
  >     FOR    ${name}    IN    @{NAMES}
  >         When Greet    ${name}
  >         Then it says "Hello, ${name}"
  >     END
  > Loudly
  >     [Template]    Greet
  >     Ada    loud=${True}
  > Wrong
  >     Greet    Ada
  >     It says "Bye, Ada"
  > Unknown
  >     Execute Javascript    return 1
  > END
  $ import_and_run suite
  4 tests, 2 keywords from 3 files
  8 of 9 GUI calls run natively (88%)
  1 step has no translation, and fails when run:
       1  Execute Javascript  (suite/greet.robot:17)
  passed Each name
  passed Loudly
  FAILED Wrong
  error: expected "Bye, Ada", but found "Hello, Ada"
  FAILED Unknown
  error: this has no translation: Execute Javascript
  2 passed, 2 failed

CRLF and a byte order mark change nothing.

  $ mbt import suite > clean 2>&1
  $ sed -i '1s/^/\xef\xbb\xbf/; s/$/\r/' suite/*; mbt import suite 2>&1 | diff clean -

A no-break space in a keyword's name is a space.

  $ printf '*** Test Cases ***\nA\n    Go\302\240Back\n' > spaced.robot; mbt import spaced.robot 2> errors | grep back
    back

With the DataDriver library, each row is a test.

  $ cat > suite/rows.robot <<'END'
  > *** Settings ***
  > Library    DataDriver
  > Resource    page.resource
  > Test Template    Greet
  > *** Test Cases ***
  > Greets ${name}    nobody
  > END
  $ printf '*** Test Cases ***;${name};[Tags]\n;Ada;a,b\nThe admiral;Grace;\n' > suite/rows.csv
  $ mbt import suite/rows.robot 2> errors | grep -A1 '^test'
  test "Greets Ada" @a @b {
    Greet "Ada"
  --
  test "The admiral" {
    Greet "Grace"

A broken file is named with its line, the others are still read, and no input is overwritten.

  $ printf 'Feature: A\n  Scenario: B\n    Given c\n  Stray\n' > suite/bad.feature
  $ mbt import suite -o out.mbt 2> errors
  [2]
  $ grep error: errors; grep -c '^test' out.mbt
  suite/bad.feature:4:3: error: expected a step, its table or doc string, or the next scenario
  6
  $ mbt import suite/greet.robot -o suite/page.resource 2>&1 | grep error:
  mbt: error: `-o` would replace suite/page.resource, which is an input
