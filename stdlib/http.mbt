# Web services, over HTTP.

settings http {
  # Where the service is. The addresses of steps go after it.
  url: string

  # A shell command that starts the service, once for each worker. It may use `${port}`.
  command: string

  # How long `command` may take to start listening.
  start_timeout: duration = 60s

  # A keyword to run before each test, to put the service's data back.
  reset: keyword

  # Whether tests may run at the same time without disturbing each other.
  isolated: bool = false

  # Patterns of the 5xx replies that do not fail a test.
  ignore: [string] = []

  # How long a request may take, with its redirects.
  timeout: duration = 10s

  # Headers for every request to the scheme, host and port of `url`.
  headers: map[string, string] = {}

  # A PEM file of the certificates to trust, in place of the system's.
  certificate: path

  # Whether to trust any certificate at all.
  insecure: bool = false
}

# ---- Steps

# Asks for an address. `query` is a map that goes after its `?`; a list repeats its name, and null
# leaves it out. With `redirects: false`, a 3xx reply is the response.
keyword get(
  address: string,
  query: json = null,
  headers: map[string, string] = {},
  redirects: bool = true,
) from driver

# Asks for the headers alone.
keyword head(
  address: string,
  query: json = null,
  headers: map[string, string] = {},
  redirects: bool = true,
) from driver

# Asks what an address allows.
keyword options(
  address: string,
  query: json = null,
  headers: map[string, string] = {},
  redirects: bool = true,
) from driver

# Sends one body: `json`; or `text`; or the fields of a `form`, which with `files` is multipart.
keyword post(
  address: string,
  json: json = null,
  form: json = null,
  files: map[string, path] = {},
  text: string = "",
  query: json = null,
  headers: map[string, string] = {},
  redirects: bool = true,
) from driver

# As `post`, with the method PUT.
keyword put(
  address: string,
  json: json = null,
  form: json = null,
  files: map[string, path] = {},
  text: string = "",
  query: json = null,
  headers: map[string, string] = {},
  redirects: bool = true,
) from driver

# As `post`, with the method PATCH.
keyword patch(
  address: string,
  json: json = null,
  form: json = null,
  files: map[string, path] = {},
  text: string = "",
  query: json = null,
  headers: map[string, string] = {},
  redirects: bool = true,
) from driver

# As `post`, with the method DELETE.
keyword delete(
  address: string,
  json: json = null,
  form: json = null,
  files: map[string, path] = {},
  text: string = "",
  query: json = null,
  headers: map[string, string] = {},
  redirects: bool = true,
) from driver

# As `post`, with any method.
keyword request(
  method: string,
  address: string,
  json: json = null,
  form: json = null,
  files: map[string, path] = {},
  text: string = "",
  query: json = null,
  headers: map[string, string] = {},
  redirects: bool = true,
) from driver

# Adds to the app's `headers` until the test ends, as for a token from logging in.
keyword set_header(name: string, value: string) from driver

# ---- The reply

# What a server answered.
record Response {
  # Such as 200 or 404.
  status: int

  # The body, decompressed and decoded.
  text: string

  # The body as JSON, or null if it is not JSON.
  json: json

  # By their names in small letters. One that comes several times has its values joined by ", ", or
  # for `set-cookie` by line breaks.
  headers: map[string, string]

  # The address that answered, after any redirects.
  url: string

  # How long it took.
  time: duration
}

# The reply to the last request.
query response() -> Response from driver

# A header, by its name in any letter case; or "" if the reply has none.
function Response.header(name: string) -> string {
  let key = lower(name)
  return if key in self.headers then self.headers[key] else ""
}
