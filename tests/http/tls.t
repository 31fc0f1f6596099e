A server on loopback, with a certificate that it signed itself.

  $ command -v openssl > /dev/null || exit 80
  $ cp "$TESTDIR/server.js" .
  $ sign() {
  >   openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=test \
  >     -addext subjectAltName=DNS:localhost -keyout $1.key -out $1.pem 2> /dev/null
  > }
  $ sign own; sign other
  $ try() {
  >   cat > tls.mbt <<END
  > use http
  > app api: http { command: "exec node server.js \${port} own.key own.pem", url: "https://$1:\${port}", $2 }
  > test "secure" { get "/a"; expect response().json.url == "/a" }
  > END
  >   mbt run tls.mbt > out 2>&1
  >   echo "status $?"
  >   sed -n -E 's/:[0-9]+\//:PORT\//; /GET|hint|trust/p' out | sort -u
  > }

It is refused by default.

  $ try localhost
  status 3
    to trust a certificate for this host, name its file in the app's `certificate`
  mbt: error: GET https://localhost:PORT/a: SSL certificate problem: self-signed certificate

It is accepted if the app names the certificate, and only for the host that is in it.

  $ try localhost 'certificate: "own.pem"'
  status 0
  $ try 127.0.0.1 'certificate: "own.pem"'
  status 3
    to trust a certificate for this host, name its file in the app's `certificate`
  mbt: error: GET https://127.0.0.1:PORT/a: SSL: no alternative certificate subject name matches target host name '127.0.0.1'
  $ try localhost 'certificate: "other.pem"'
  status 3
    to trust a certificate for this host, name its file in the app's `certificate`
  mbt: error: GET https://localhost:PORT/a: SSL certificate problem: self-signed certificate
  $ try 127.0.0.1 'insecure: true'
  status 0
