use http

app api: http {
  command: "exec node server.js ${port}"
  url: "http://127.0.0.1:${port}/v1/"
  headers: { "X-Key": "k" }
  ignore: ["code=503"]
}

query sent() -> json = response().json
