" MoonBit's files end in .mbt too, and have a moon.mod.json or a moon.mod above them.
function! s:Detect(file) abort
  let l:above = escape(fnamemodify(a:file, ':p:h'), ' ,;') . ';'
  if empty(findfile('moon.mod.json', l:above)) && empty(findfile('moon.mod', l:above))
    setlocal filetype=mbt_model
  endif
endfunction

" A MoonBit plug-in may claim the file after this one, so its filetype is looked at too.
autocmd BufNewFile,BufRead *.mbt call s:Detect(expand('<afile>'))
autocmd FileType moonbit ++nested if expand('%:e') ==# 'mbt' | call s:Detect(expand('%')) | endif
