;;; session.el --- Prints what Eglot makes of a buffer with a misspelt state  -*- lexical-binding: t -*-

(require 'eglot)
(require 'json)

;; `eglot-ensure' connects after the next command, and a batch has none.
(eglot-ensure)
(let ((eglot-sync-connect t))
  (run-hooks 'post-command-hook))
(flymake-start)
(with-timeout (60 (error "No diagnostic came"))
  (while (not (flymake-diagnostics))
    (accept-process-output nil 0.05)))

(let ((diagnostic (car (flymake-diagnostics))))
  (princ (json-encode (buffer-substring (flymake-diagnostic-beg diagnostic) (flymake-diagnostic-end diagnostic)))))
(eglot-shutdown (eglot-current-server) nil 60)
