" Indents as `mbt fmt` does: one step inside brackets, and two where a statement goes on. It reads
" the text and not the syntax groups, which are off while tree-sitter highlights.
if exists('b:did_indent')
  finish
endif
let b:did_indent = 1

let &l:indentexpr = expand('<SID>') . 'Indent(v:lnum)'
setlocal indentkeys=0},0),0],o,O,!^F,0=and\ ,0=or\ ,0=->,0<Bar>,0.
let b:undo_indent = 'setlocal indentexpr< indentkeys<'

" A line without its comment, and with `""` for whatever it quotes.
function! s:Code(line) abort
  let l:quoted = '\v"%(\\.|\$\{%("%(\\.|[^"])*"|[^}"])*\}|[^"])*"|''[^'']*''|`%(\\.|[^`])*`'
  return trim(substitute(substitute(getline(a:line), l:quoted, '""', 'g'), '#.*', '', ''))
endfunction

function! s:Above(line) abort
  let l:line = a:line - 1
  while l:line > 0 && getline(l:line) =~# '^\s*\%(#\|$\)'
    let l:line -= 1
  endwhile
  return l:line
endfunction

" A comma goes on with a step or a list of goals. Among entries and items it only separates.
function! s:GoesOn(line) abort
  let l:above = s:Code(s:Above(a:line))
  return s:Code(a:line) =~# '\v^%(%(and|or|else)>|-\>|[|.])'
        \ || l:above =~# '\v%([-+*/=<>|]|\.\.|\.@1<!<%(and|or|in|contains|matches|mod))$'
        \ || l:above =~# '\v^\k+ +%([-+*/=<>:]|%(in|and|or|mod|when)>)@!.*,$'
endfunction

" The brackets that have no partner in the text.
function! s:Unmatched(text) abort
  let l:brackets = substitute(a:text, '[^][(){}]', '', 'g')
  while l:brackets =~# '[[({][])}]'
    let l:brackets = substitute(l:brackets, '[[({][])}]', '', 'g')
  endwhile
  return l:brackets
endfunction

function! s:Indent(line) abort
  " Back to the start of the statement above, or to the bracket that it has left open.
  let l:start = s:Above(a:line)
  let l:brackets = s:Unmatched(s:Code(l:start))
  while s:Above(l:start) > 0 && l:brackets !~# '[[(]$' && (l:brackets =~# '^[])}]' || s:GoesOn(l:start))
    let l:start = s:Above(l:start)
    let l:brackets = s:Unmatched(s:Code(l:start) . l:brackets)
  endwhile
  let l:steps = (l:brackets =~# '[[({]$') - (s:Code(a:line) =~# '^[])}]')
  if l:steps == 0 && l:brackets ==# '' && s:GoesOn(a:line)
    let l:steps = 2
  endif
  return max([0, indent(l:start) + l:steps * shiftwidth()])
endfunction
