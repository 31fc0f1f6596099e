`mbt init` writes a script that passes, and says how to run it.

  $ mbt init 'my shop'
  Wrote my shop/cart.mbt, a model of the small shop in my shop/app/. To test the shop:
    mbt run 'my shop/cart.mbt'
  $ find 'my shop' -type f | sort
  my shop/.vscode/settings.json
  my shop/app/index.html
  my shop/app/shop.js
  my shop/cart.mbt
  $ mbt run 'my shop/cart.mbt' > /dev/null

With no folder it uses this one. It never replaces a file, and then writes none.

  $ mkdir app && echo mine > app/index.html
  $ mbt init
  mbt: error: app/index.html exists, so nothing was written
    hint: name a new folder: mbt init DIR
  [2]
  $ ls app; cat app/index.html; test ! -e cart.mbt
  index.html
  mine
  $ rm -r app && mbt init
  Wrote cart.mbt, a model of the small shop in app/. To test the shop:
    mbt run cart.mbt

It tells VS Code that the scripts are not MoonBit: all of them in a new folder, and else only its
own. It keeps settings that exist.

  $ grep -h associations 'my shop/.vscode/settings.json' .vscode/settings.json
    "files.associations": { "*.mbt": "mbt-model" }
    "files.associations": { "cart.mbt": "mbt-model" }
  $ mkdir -p old/.vscode && echo '// mine' > old/.vscode/settings.json
  $ mbt init old > /dev/null && cat old/.vscode/settings.json
  // mine
