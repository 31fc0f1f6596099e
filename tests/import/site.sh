# shellcheck shell=sh
# What the sessions of this folder share: a page to test, and a way to run an imported script on it.
mkdir site
cat >site/index.html <<'END'
<!doctype html><title>Greeter</title>
<form onsubmit="event.preventDefault(); out.textContent = `${greeting.value}, ${who.value}${loud.checked ? '!' : ''}`">
  <label>Name <input id="who" name="who"></label>
  <select id="greeting"><option>Hello<option>Bye</select>
  <input type="checkbox" id="loud">
  <button id="go">Greet</button>
</form>
<p id="out"></p>
END
printf 'use web\napp web { serve: "site", timeout: 2s }\n' >app.mbt

import_and_run() {
  mbt import app.mbt "$@" -o imported.mbt 2>&1
  mbt run imported.mbt --jobs 1 --no-shrink 2>&1 |
    sed -E -n 's/ \([0-9]+ steps?, .*//; s/^[a-z.]+:[0-9:]+ //; /^(passed|FAILED|error|[0-9]+ passed)/p'
}
