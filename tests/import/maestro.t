Maestro's flows, with a flow that another runs, work in a browser. Other YAML is passed over.

  $ . "$TESTDIR/site.sh"; mkdir flows parts
  $ echo 'flows: ["*"]' > flows/config.yaml
  $ cat > parts/greet.yaml <<'END'
  > appId: org.example
  > ---
  > - tapOn: { id: who }
  > - inputText: ${NAME}
  > - pressKey: Enter
  > END
  $ cat > flows/hello.yaml <<'END'
  > appId: org.example
  > name: Says hello
  > tags: [smoke]
  > ---
  > - launchApp  # mbt has done so
  > - runFlow: { file: ../parts/greet.yaml, env: { NAME: Ada } }
  > - assertVisible: "Hello, A.*"
  > - runFlow:
  >     when: { visible: Nothing }
  >     commands: [tapOn: Nothing]
  > - repeat: { times: 3, commands: [tapOn: { id: loud }] }
  > - tapOn: Greet
  > - assertVisible: { text: "Hello, Ada!", label: The box is ticked }
  > END
  $ printf 'appId: org.example\n---\n- tapOn: { point: "5%%,5%%" }\n' > flows/point.yml
  $ import_and_run flows
  2 tests, 1 keyword from 4 files
  8 of 9 GUI calls run natively (88%)
  1 step has no translation, and fails when run:
       1  tapOn  (flows/point.yml:3)
  passed Says hello
  FAILED point
  error: this has no translation: tapOn: {point: 5%,5%}
  1 passed, 1 failed

  $ printf 'appId: a\n---\n- tapOn: [\n' > cut.yaml; mbt import cut.yaml 2>&1 | head -1
  cut.yaml:4:1: error: this is not YAML that mbt reads: did not find expected node content
  $ mbt import flows/config.yaml 2>&1 | head -1
  flows/config.yaml:1:1: error: this is not a Maestro flow
