Selenium IDE's commands, variables, blocks and `run` work in a browser.

  $ . "$TESTDIR/site.sh"
  $ node -e '
  > const test = (name, ...rows) => ({ id: `id-${name}`, name,
  >   commands: rows.map(([command, target = "", value = ""]) => ({ command, target, value })) });
  > console.log(JSON.stringify({ url: "http://localhost", suites: [{ name: "smoke", tests: ["id-loops"] }], tests: [
  >   test("greets", ["open", "/"], ["store", "END", "name"], ["sendKeys", "name=who", "END${KEY_ENTER}"],
  >     ["//click", "id=gone"], ["verifyText", "css=#out", "Hello, ${name}"]),
  >   test("loops", ["run", "greets"], ["executeScript", "return 0", "n"],
  >     ["times", "2"], ["executeScript", "return ${n} + 1", "n"], ["end"],
  >     ["do"], ["executeScript", "return ${n} * 2", "n"], ["repeatIf", "${n} < 5"],
  >     ["if", "${n} === 8"], ["select", "id=greeting", "label=Bye"], ["else"], ["click", "id=gone"], ["end"],
  >     ["click", "id=go"], ["storeText", "id=out", "said"], ["assert", "said", "Bye, END"]),
  >   test("endless", ["run", "endless"]),
  >   test("unended", ["if", "true"], ["click", "id=go"]),
  > ] }, null, 1))' > project.side
  $ import_and_run project.side
  4 tests, 1 keyword from 2 files
  8 of 9 GUI calls run natively (88%)
  2 steps have no translation, and fail when run:
       1  a block with no end  (project.side:150)
       1  run  (project.side:134)
  passed greets
  passed loops
  FAILED endless
  error: this has no translation: run  endless
  FAILED unended
  error: this has no translation: if  true
  2 passed, 2 failed
  $ grep -A1 'loops\|gone$' imported.mbt
  test "loops" @smoke {
    greets
  --
    # //click  id=gone
    expect css("#out").nth(0).text == "Hello, ${string(get_variable("name"))}"

  $ echo '{"tests": [' > cut.side; mbt import cut.side 2>&1 | head -1
  cut.side:2:1: error: this is not JSON: unexpected end of data
