" Most of the language's words may also be names, so each is known by what stands around it:
" `start state A` has two keywords, and `start "engine"` is a step. Where two rules match at one
" place, the later one wins.
if exists('b:current_syntax')
  finish
endif
let b:current_syntax = 'mbt_model'

syntax iskeyword @,48-57,_,192-255
syntax sync minlines=100

let s:backticked = '`%(\\.|[^`\\])*`'
let s:name = '%(<\K\k*>|' . s:backticked . ')'
let s:path = s:name . '%(\.' . s:name . ')*'
let s:statement = '%(%(^|[{;])\s*)@80<='
let s:end = '\s*%([;}#]|$)'
let s:value = '\s+%(%(and|or|in|contains|matches|mod|else|for)>)@!%(\k|["''`([]|-[^ >=])'

function! s:Match(group, pattern, options = '') abort
  execute 'syntax match mbt' . a:group '~\v' . a:pattern . '~' a:options
endfunction

" One of the words, if it stands between `before` and `after`. The group `next` may follow it.
function! s:Words(group, before, words, after, next = '', options = '') abort
  let l:next = empty(a:next) ? '' : 'skipwhite nextgroup=mbt' . a:next
  call s:Match(a:group, a:before . '<%(' . tr(a:words, ' ', '|') . ')>%(' . a:after . ')@=', l:next . ' ' . a:options)
endfunction

call s:Match('Name', s:backticked)
call s:Match('Operator', '\.\.|[-+*/=<>]|!\=')
call s:Match('Call', s:name . '\ze\(')
call s:Match('Property', s:name . '\ze\s*:')
call s:Match('Step', s:statement . s:name . '\ze%(' . s:value . '|\s*-\>|\s+\{|' . s:end . ')')
call s:Match('TypeName', s:path, 'contained')
call s:Match('Routine', s:path, 'contained')
call s:Match('Module', s:name, 'contained')
call s:Match('Target', s:path, 'contained contains=mbtPrevious,mbtBuiltin')
call s:Match('Arrow', '-\>|\|', 'skipwhite nextgroup=mbtTarget')
call s:Words('Previous', '', 'previous', '', '', 'contained')
call s:Words('Builtin', '%(%([:>] |\[|\[\k+, )\[*)@20<=', 'bool int real duration string path json widget set map', '[^(]|$')

call s:Words('Include', '^', 'use', '', 'Module')
call s:Words('Declaration', '^', 'app', s:value, 'Module')
call s:Words('Declaration', '^', 'enum record settings model submodel', s:value, 'TypeName')
call s:Words('Declaration', '^', 'keyword function query oracle suite weights crawl merge mutation', s:value, 'Routine')
call s:Words('Declaration', '^', 'test whenever', s:value)
call s:Words('Declaration', '^', 'weights', '\s+of>')
call s:Match('Declaration', '^extend\s+%(model|state)>', 'skipwhite nextgroup=mbtTypeName')
call s:Match('Declaration', '^%(before|after)\s+%(test|suite)>')
call s:Match('Declaration', s:statement . '%(%(start|end|modal)\s+)*state\ze\s+' . s:name, 'skipwhite nextgroup=mbtTypeName')
call s:Match('Declaration', s:statement . '%(override\s+)?on\ze\s+' . s:name, 'skipwhite nextgroup=mbtRoutine')
call s:Words('Declaration', s:statement, 'var memo', '\s+' . s:name . '\s*[:=]')
call s:Words('Declaration', s:statement, 'enter', '\s*\{')
call s:Words('Keyword', s:statement, 'with', '\s+' . s:name . '\s*\{', 'Module')
call s:Words('Keyword', s:statement, 'invariant bound cover reach maximize minimize', s:value)
call s:Words('Keyword', s:statement, 'return', '\s*%([^ :]|$)')

let s:no_dot = '%([^.]\.)@2<!'
call s:Words('Keyword', s:no_dot, 'when by from', s:value)
call s:Words('Keyword', s:no_dot, 'then', s:value . '|\s+\{')
call s:Words('Keyword', s:no_dot, 'of', '\s+' . s:name . '\s*%([{@]|for>|$)', 'TypeName')
call s:Words('Keyword', s:no_dot, 'if else for let expect', '')
call s:Words('WordOperator', s:no_dot, 'and or not in contains matches mod', '')
call s:Words('Constant', s:no_dot, 'true false null self', '')

" Outside an `extend`, these are likely to be a model's events.
call s:Words('Change', s:statement, 'remove', '\s+' . s:path . s:end, 'TypeName', 'contained')
call s:Words('Change', s:statement, 'rename join', '\s+' . s:path . '\s+%(to|into)>', 'TypeName', 'contained')
call s:Words('Change', s:no_dot, 'to into', '\s+' . s:path . s:end, 'TypeName', 'contained')
syntax cluster mbtInner contains=mbtTypeName,mbtRoutine,mbtModule,mbtTarget,mbtPrevious,mbtEscape,mbtInterpolation
syntax cluster mbtOuter contains=mbtStep,mbtChange,mbtExtension,mbtEnum
syntax region mbtExtension start=/\v%(^extend\s.*)@200<=\{/ end=/^\ze\l/ contains=ALLBUT,@mbtInner,mbtExtension
syntax region mbtEnum start=/\v%(^enum\s.*)@80<=\{/ end=/}/ contains=mbtComment

" No step starts inside brackets. One that is not closed yet gives way at the next declaration.
syntax region mbtBrackets start=/[[(]/ end=/[])]\|^\ze[a-z}]/ contains=ALLBUT,@mbtInner,@mbtOuter

call s:Match('Number', '<\d%(_?\d)*%(\.\d%(_?\d)*)?%([eE][-+]?\d+)?%(ms|s|min|h)?>')
call s:Match('Tag', '\@%(' . s:backticked . '|\k+%([-.]\k+)*)')
call s:Match('Escape', '\\%(u\{\x+\}|.)', 'contained')
syntax match mbtString /'[^']*'\=/
syntax region mbtString start=/"/ end=/"\|$/ contains=mbtEscape,mbtInterpolation,@Spell
syntax region mbtInterpolation matchgroup=mbtDelimiter start=/\${/ end=/}\|$/ contained
      \ contains=ALLBUT,@mbtInner,@mbtOuter,mbtComment
syntax match mbtComment /#.*/ contains=@Spell

highlight default link mbtArrow Operator
highlight default link mbtBuiltin Type
highlight default link mbtCall Function
highlight default link mbtChange Keyword
highlight default link mbtComment Comment
highlight default link mbtConstant Constant
highlight default link mbtDeclaration Keyword
highlight default link mbtDelimiter Special
highlight default link mbtEscape SpecialChar
highlight default link mbtInclude Include
highlight default link mbtKeyword Keyword
highlight default link mbtModule Identifier
highlight default link mbtNumber Number
highlight default link mbtOperator Operator
highlight default link mbtPrevious Constant
highlight default link mbtProperty Identifier
highlight default link mbtRoutine Function
highlight default link mbtStep Function
highlight default link mbtString String
highlight default link mbtTag PreProc
highlight default link mbtTarget Type
highlight default link mbtTypeName Type
highlight default link mbtWordOperator Keyword
