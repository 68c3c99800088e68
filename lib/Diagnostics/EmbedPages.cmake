# Writes Pages.inc: the name and the text of each page in FOLDER, as C++.

file(GLOB pages ${FOLDER}/*.md)
set(entries "")
foreach(page IN LISTS pages)
  cmake_path(GET page STEM rule)
  file(READ ${page} text)
  string(APPEND entries "{\"${rule}\", R\"page(${text})page\"},\n")
endforeach()
file(WRITE Pages.inc "${entries}")
