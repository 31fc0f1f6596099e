A script for Robot Framework is checked and planned without it. A run says what to install.

  $ cat > a.mbt <<'END'
  > app robot { program: "no-such-robot" }
  > model Door {
  >   start state Shut { expect `Door Should Be`("shut"); on `Open Door` -> Ajar }
  >   state Ajar { on close -> Shut { let sound = `Push`(force: 2); log sound } }
  > }
  > END
  $ mbt plan a.mbt | grep -A3 ^test
  test "Door 1" of Door {
    `Open Door`
    close
  }
  $ mbt run a.mbt > /dev/null
  mbt: error: Robot Framework is not installed: there is no program `no-such-robot`
    `pip install robotframework` installs it
  [3]
