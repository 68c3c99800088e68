# Writes PageParts.inc: the page's markup, style and SCRIPTS, as C++ strings.

file(READ ${FOLDER}/body.html body)
file(READ ${FOLDER}/page.css style)
set(script "'use strict';\n")
foreach(path IN LISTS SCRIPTS)
  file(READ ${path} text)
  string(APPEND script "${text}")
endforeach()

file(WRITE PageParts.inc "")
foreach(part body style script)
  file(APPEND PageParts.inc
       "constexpr llvm::StringLiteral ${part}Text = R\"part(${${part}})part\";\n")
endforeach()
