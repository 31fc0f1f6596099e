# A team's own Robot Framework keywords. A step that the script does not declare is one of them.

settings robot {
  # The resource files that hold the keywords. Of a suite's file, the tests are left out.
  resources: [path] = []

  # Libraries to import, by name or by a path from the script's folder.
  libraries: [string] = []

  # Robot variables, which replace those of the files. They may use `${port}`.
  variables: map[string, string] = {}

  # The name or the path of Robot Framework's program.
  program: string = "robot"

  # A folder to serve on a free loopback port.
  serve: path

  # A shell command that starts the app, once for each worker. It may use `${port}`.
  command: string

  # How long `command` may take to start listening, and Robot to import its files.
  start_timeout: duration = 60s

  # A keyword to run before each test.
  reset: keyword

  # Whether tests may run at the same time without disturbing each other.
  isolated: bool = false

  # How long one keyword may take.
  timeout: duration = 5min
}

# Runs a keyword by its name, and gives its result. An argument such as "clear=no" is a named one.
keyword run_keyword(name: string, arguments: [json] = []) -> json from driver

# The value of a Robot variable: `variable("LOGIN URL")`.
query variable(name: string) -> json from driver
