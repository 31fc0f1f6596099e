;;; mbt-model-mode.el --- Edit mbt's models and tests  -*- lexical-binding: t -*-

;; Version: 0.1.0
;; Package-Requires: ((emacs "28.1"))
;; Keywords: languages
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Highlighting, indentation and Imenu for .mbt scripts.  `M-x eglot' starts the language server.

;;; Code:

(require 'seq)
(require 'subr-x)

(defgroup mbt-model nil
  "Scripts of mbt, the language for model-based GUI tests."
  :group 'languages)

;;;; Syntax

(defvar mbt-model-mode-syntax-table
  (let ((table (make-syntax-table)))
    (mapc (lambda (sign) (modify-syntax-entry sign "." table)) "\"'`\\$%&*+-/<=>|@")
    (modify-syntax-entry ?# "<" table)
    (modify-syntax-entry ?\n ">" table)
    table)
  "Quotes are left to `mbt-model--propertize', because texts nest.")

(defun mbt-model--fence (position)
  "Make the character at POSITION start or end a string."
  (put-text-property position (1+ position) 'syntax-table (string-to-syntax "|")))

(defun mbt-model--scan-text ()
  "Mark the text whose opening quote is before point, and move past it."
  (mbt-model--fence (1- (point)))
  (while (progn
           (re-search-forward "\\=\\(?:[^\"\\$\n]\\|\\\\.\\|\\$+[^{\"\\$\n]\\)*\\$*")
           (cond ((eobp) nil)
                 ((eq (char-after) ?\\) (forward-char (min 2 (- (line-end-position) (point)))) t)
                 ((eq (char-after) ?{)
                  (mbt-model--fence (point))
                  (forward-char)
                  (when (mbt-model--scan-code)
                    (mbt-model--fence (1- (point)))
                    t))
                 (t (mbt-model--fence (point))
                    (unless (eolp) (forward-char))
                    nil)))))

(defun mbt-model--scan-code ()
  "Mark the quotes up to the end of the line or to a spare `}'.
Return non-nil if it stopped after that."
  (let ((depth 0))
    (while (and (>= depth 0)
                (re-search-forward "[\"{}]\\|#.*\\|'[^'\n]*'\\|`\\(?:\\\\.\\|[^`\\\n]\\)*`"
                                   (line-end-position) 'move))
      (let ((start (match-beginning 0)))
        (pcase (char-after start)
          (?\" (mbt-model--scan-text))
          (?{ (setq depth (1+ depth)))
          (?} (setq depth (1- depth)))
          (?' (mbt-model--fence start) (mbt-model--fence (1- (point))))
          (?` (put-text-property start (point) 'syntax-table (string-to-syntax "_"))))))
    (< depth 0)))

(defun mbt-model--propertize (start end)
  "Mark the quotes between START and END.  None is longer than its line."
  (goto-char start)
  (while (< (point) end)
    (unless (mbt-model--scan-code)
      (forward-line))))

;;;; Highlighting
;; Most of the language's words may also be names, so each is known by what stands around it:
;; `start state A' has two keywords, and `start "engine"' is a step.

(rx-define mbt-model--name (seq symbol-start (+ (or (syntax word) (syntax symbol))) symbol-end))
(rx-define mbt-model--path (seq mbt-model--name (* "." mbt-model--name)))
(rx-define mbt-model--words (&rest words) (seq symbol-start (group (or words)) symbol-end))
(rx-define mbt-model--statement (seq (or bol (any "{;")) (* blank)))
(rx-define mbt-model--operator (seq (or "and" "or" "in" "contains" "matches" "mod") symbol-end))

(defun mbt-model--value-ahead-p ()
  "Whether a space and then a value follow point."
  (and (looking-at-p (rx (+ blank) (or word (any "_\"'`([") (seq "-" (not (any " >="))))))
       (not (looking-at-p (rx (+ blank) (or mbt-model--operator (seq (or "else" "for") symbol-end)))))))

(defun mbt-model--end-ahead-p ()
  "Whether the statement ends at point."
  (looking-at-p (rx (* blank) (or (any ";}#") eol))))

(defun mbt-model--inside-p (declaration)
  "Whether point is in the body of a DECLARATION, such as \"enum\"."
  (when-let* ((outermost (car (nth 9 (syntax-ppss)))))
    (save-excursion
      (goto-char outermost)
      (beginning-of-line)
      (looking-at-p (concat declaration "\\_>")))))

(defun mbt-model--step-p ()
  "Whether the name before point, which starts its statement, is a step."
  (and (eq (char-after (or (nth 1 (syntax-ppss)) 0)) ?{)
       (not (mbt-model--inside-p "enum"))
       (or (mbt-model--value-ahead-p)
           (mbt-model--end-ahead-p)
           (looking-at-p (rx (or (seq (* blank) "->") (seq (+ blank) "{")))))))

(defun mbt-model--rule (regexp test &rest faces)
  "A font-lock rule that gives the groups of REGEXP these FACES.
TEST, unless nil, is called after the match and must agree.  No
match counts that follows a dot."
  (cons (lambda (limit)
          (let (found)
            (while (and (not found) (re-search-forward regexp limit t))
              (let ((start (match-beginning 0)))
                (setq found (and (or (not (eq (char-before start) ?.)) (eq (char-before (1- start)) ?.))
                                 (or (null test) (save-match-data (funcall test)))))))
            found))
        (seq-map-indexed (lambda (face index)
                           `(,(1+ index) ',(intern (format "font-lock-%s-face" face)) nil t))
                         faces)))

(defconst mbt-model--font-lock-keywords
  (mapcar
   (lambda (rule) (apply #'mbt-model--rule rule))
   `((,(rx (group "@" mbt-model--name (* (any "-.") mbt-model--name))) nil preprocessor)
     (,(rx (mbt-model--words "if" "else" "for" "let" "expect" "and" "or" "not" "in" "contains" "matches" "mod"))
      nil keyword)
     (,(rx (mbt-model--words "true" "false" "null" "self")) nil constant)
     (,(rx symbol-start (group digit (* (any alnum "_")) (? "." digit (* (any alnum "_"))))) nil constant)

     (,(rx bol (mbt-model--words "weights") (+ blank) (mbt-model--words "of")) nil keyword keyword)
     (,(rx bol (mbt-model--words "use" "app") (? (+ blank) (group mbt-model--name))) nil keyword constant)
     (,(rx bol (mbt-model--words "enum" "record" "settings" "model" "submodel") (+ blank) (group mbt-model--name))
      nil keyword type)
     (,(rx bol (mbt-model--words "keyword" "function" "query" "oracle" "suite" "weights" "crawl" "merge" "mutation")
           (+ blank) (group mbt-model--path))
      nil keyword function-name)
     (,(rx bol (mbt-model--words "test" "whenever")) nil keyword)
     (,(rx bol (mbt-model--words "before" "after") (+ blank) (mbt-model--words "test" "suite")) nil keyword keyword)
     (,(rx bol (mbt-model--words "extend") (+ blank) (mbt-model--words "model" "state") (+ blank) (group mbt-model--path))
      nil keyword keyword type)

     (,(rx mbt-model--statement (group (* (or "start" "end" "modal") (+ blank)) "state") (+ blank) (group mbt-model--name))
      nil keyword type)
     (,(rx mbt-model--statement (group (? "override" (+ blank)) "on") (+ blank) (group mbt-model--name))
      nil keyword function-name)
     (,(rx mbt-model--statement (group (or "var" "memo")) (+ blank) (group mbt-model--name) (* blank) (any ":="))
      nil keyword variable-name)
     (,(rx mbt-model--statement "let" (+ blank) (group mbt-model--name)) nil variable-name)
     (,(rx mbt-model--statement (group "enter")) ,(lambda () (looking-at-p " *{")) keyword)
     (,(rx mbt-model--statement (group "with") (+ blank) (group mbt-model--name))
      ,(lambda () (looking-at-p " *{")) keyword constant)
     (,(rx mbt-model--statement (mbt-model--words "return")) ,(lambda () (not (looking-at-p " *:"))) keyword)
     (,(rx mbt-model--statement (group (or "invariant" "bound" "cover" "reach" "maximize" "minimize")))
      mbt-model--value-ahead-p keyword)
     (,(rx mbt-model--statement (group (or "remove" "rename" "join")) (+ blank) (group mbt-model--path)
           (? (+ blank) (group (or "to" "into")) (+ blank) (group mbt-model--path)))
      ,(lambda () (and (mbt-model--end-ahead-p) (mbt-model--inside-p "extend"))) keyword type keyword type)

     (,(rx (mbt-model--words "when" "by" "from")) mbt-model--value-ahead-p keyword)
     (,(rx (mbt-model--words "then")) ,(lambda () (or (mbt-model--value-ahead-p) (looking-at-p " +{"))) keyword)
     (,(rx (mbt-model--words "of") (+ blank) (group mbt-model--name) (* blank) (or (any "{@") "for " eol))
      nil keyword type)
     (,(rx (or "->" "|") (* blank) (or (mbt-model--words "previous") (group mbt-model--path))) nil constant type)
     (,(rx (or ": " ", " "[") (mbt-model--words "bool" "int" "real" "duration" "string" "path" "json" "widget" "set" "map"))
      ,(lambda () (not (looking-at-p "[(:]"))) type)
     (,(rx mbt-model--statement (group mbt-model--name)) mbt-model--step-p function-name)
     (,(rx (? ".") (group mbt-model--name) "(") nil function-name))))

;;;; Indentation

(defun mbt-model--goes-on-p ()
  "Whether the line at point goes on with the statement above it."
  (save-excursion
    (back-to-indentation)
    (or (looking-at-p (rx (or (seq (or "and" "or" "else") symbol-end) "->" (any "|."))))
        (progn
          (forward-comment (- (point)))
          (let ((start (line-beginning-position)))
            (if (eq (char-before) ?,)
                ;; Among entries and items, a comma only separates.
                (progn (back-to-indentation)
                       (and (re-search-forward (rx point mbt-model--name) nil t) (mbt-model--step-p)))
              (looking-back (rx (or (any "-+*/=<>|") ".." (seq blank mbt-model--operator))) start)))))))

(defun mbt-model--statement-indentation ()
  "The indentation of the statement that point is in."
  (let ((depth (car (syntax-ppss))))
    (while (let ((state (syntax-ppss (line-beginning-position))))
             (cond ((> (car state) depth) (goto-char (nth 1 state)))
                   ((and (not (bobp)) (mbt-model--goes-on-p)) (forward-comment (- (point))) (not (bobp))))))
    (current-indentation)))

(defun mbt-model--indentation ()
  "The column at which `mbt fmt' would start the line at point."
  (save-excursion
    (back-to-indentation)
    (let ((opener (nth 1 (syntax-ppss)))
          (steps (cond ((looking-at-p "\\s)") 0) ((mbt-model--goes-on-p) 3) (t 1))))
      (+ (* 2 steps)
         (if (not opener)
             -2
           (goto-char opener)
           (if (eq (char-after) ?{) (mbt-model--statement-indentation) (current-indentation)))))))

(defun mbt-model-indent-line ()
  "Indent by two inside brackets, and by four where a statement goes on."
  (let ((column (max 0 (mbt-model--indentation))))
    (if (<= (current-column) (current-indentation))
        (indent-line-to column)
      (save-excursion (indent-line-to column)))))

;;;; The mode

(defun mbt-model-run ()
  "Run the tests of this script."
  (interactive)
  (compile (concat "mbt run " (shell-quote-argument (file-local-name buffer-file-name)))))

(defvar mbt-model-mode-map
  (let ((map (make-sparse-keymap)))
    (define-key map (kbd "C-c C-c") #'mbt-model-run)
    map))

;;;###autoload
(define-derived-mode mbt-model-mode prog-mode "mbt"
  "Major mode for mbt's models and tests."
  (setq-local comment-start "# "
              comment-start-skip "#+ *"
              syntax-propertize-function #'mbt-model--propertize
              font-lock-defaults '(mbt-model--font-lock-keywords)
              indent-line-function #'mbt-model-indent-line
              indent-tabs-mode nil
              electric-indent-chars (append "}])" electric-indent-chars)
              imenu-generic-expression
              `(("Models" ,(rx bol (? "sub") "model " (group mbt-model--name)) 1)
                ("States" ,(rx bol (* blank) (* (or "start " "end " "modal ")) "state " (group mbt-model--name)) 1)
                ("Routines" ,(rx bol (or "keyword" "function" "query" "oracle") " " (group mbt-model--path)) 1)
                ("Suites" ,(rx bol "suite " (group mbt-model--name)) 1)
                ("Tests" ,(rx bol "test \"" (group (+ (not (any "\"\n"))))) 1))))

;;;###autoload
(defun mbt-model-file-p ()
  "Whether this buffer's file ends in .mbt, and is not in a MoonBit module."
  (and buffer-file-name
       (string-suffix-p ".mbt" buffer-file-name)
       (not (locate-dominating-file buffer-file-name "moon.mod.json"))
       (not (locate-dominating-file buffer-file-name "moon.mod"))))

;; This list goes before `auto-mode-alist', which is thus left to MoonBit's mode.
;;;###autoload
(add-to-list 'magic-mode-alist '(mbt-model-file-p . mbt-model-mode))

(defvar eglot-server-programs)
(with-eval-after-load 'eglot
  (add-to-list 'eglot-server-programs '((mbt-model-mode :language-id "mbt-model") "mbt" "lsp")))

(provide 'mbt-model-mode)
;;; mbt-model-mode.el ends here
