Under `app robot`, steps are the keywords of Robot Framework.

  $ command -v robot >/dev/null || exit 80
  $ cp "$TESTDIR/counter.resource" .
  $ cat > suite.robot <<'END'
  > *** Settings ***
  > Suite Setup    Fail    not for mbt
  > Resource    counter.resource
  > *** Test Cases ***
  > Own Test
  >     Fail    not for mbt
  > *** Keywords ***
  > Add Two
  >     Add    2
  > END
  $ cat > counter.mbt <<'END'
  > app legacy: robot {
  >   resources: ["counter.resource", "suite.robot"]
  >   variables: { TITLE: 'from ${mbt}' }
  >   reset: again
  >   isolated: true
  > }
  > keyword again { `Start Again` }
  > model Counter {
  >   var count = 0
  >   bound count <= 4
  >   expect `Count Should Be`(count)
  >   on Add(amount in [1, 3]) { count += amount }
  >   on `Add Two` { count += 2 }
  > }
  > test "values stay values" {
  >   for text in ['${COUNT}', '\n\\', "ending=!", "@{x} %{HOME}", "  é\n", "", "ELSE", '${{1/0}}'] {
  >     let echoed = Echo(text)
  >     let embedded = run_keyword("The user says \"${text}\"")
  >     expect [echoed, embedded] == [text, text]
  >   }
  >   let named = Echo(ending: "!", text: "a")
  >   let by_name = run_keyword("Echo", ['${COUNT}\t', "ending=?"])
  >   let listed = `Get Slice From List`([1, '${x}', 3], 1)
  >   expect [named, by_name] == ["a!", '${COUNT}\t?'] and listed == parse_json('["${x}", 3]')
  >   let time = Echo(1.5s)
  >   expect time == "1500ms"
  >   expect variable("TITLE") == 'from ${mbt}' and variable("HEADING") == 'from ${mbt}!'
  > }
  > END
  $ tally() { tail -1 | cut -d'(' -f1 | sed 's/ $//'; }
  $ mbt run counter.mbt --jobs 2 | tally
  2 passed, 0 failed

Where the app decides, the outcome is the one whose keywords pass. What Robot keeps for one test ends
with it.

  $ cat > choice.mbt <<'END'
  > app robot { resources: ["counter.resource"] }
  > before test { `Start Again` }
  > model Counter {
  >   start state Zero { on Add -> Two | One }
  >   state One { expect `Count Should Be`(1) }
  >   state Two { expect `Count Should Be`(2) }
  > }
  > test "chooses" of Counter { Add -> One }
  > test "own variables ${n}" for n in 1..2 {
  >   `Variable Should Not Exist` '$MARK'
  >   `Set Test Variable` '$MARK', n
  >   expect variable("MARK") == n
  > }
  > END
  $ mbt run choice.mbt --test chooses --test 'own variables 1' --test 'own variables 2' | tally
  3 passed, 0 failed

A keyword that fails, that is not there or that never ends fails its test, and the next test runs.

  $ cat > faults.mbt <<'END'
  > app robot { resources: ["counter.resource"] }
  > test "fails" { `Should Be Equal` secret("PIN"), "1234" }
  > test "unknown" { `Subtract` 1 }
  > test "hangs" { run_keyword "Sleep", ["1 min"], timeout: 100ms }
  > test "goes on" { `Count Should Be` 0 }
  > END
  $ PIN=98765 mbt run faults.mbt --no-shrink | grep -E 'error|^passed' | sed 's/ (.*//'
  faults.mbt:2:16: error: `Should Be Equal` failed: *** != 1234
  faults.mbt:3:18: error: `Subtract` failed: No keyword with name 'Subtract' found.
  faults.mbt:4:16: error: `Sleep` did not end within its timeout
  passed goes on

Files that Robot cannot import end the run.

  $ echo 'app robot { libraries: ["NoSuchLibrary"] }; test "a" { `No Operation` }' > missing.mbt
  $ mbt run missing.mbt 2>&1 | grep error
  mbt: error: importing Robot's files failed: Importing library 'NoSuchLibrary' failed: ModuleNotFoundError: No module named 'NoSuchLibrary'
  $ printf '*** Settings ***\nLibrary  Absent\n' > inner.resource
  $ echo 'app robot { resources: ["inner.resource"] }; test "a" { `No Operation` }' > inner.mbt
  $ mbt run inner.mbt 2>&1 | grep error
  mbt: error: importing Robot's files failed: *inner.resource' on line 2: Importing library 'Absent' failed* (glob)
