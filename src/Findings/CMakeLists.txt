file(GLOB pages CONFIGURE_DEPENDS Pages/*.md)
add_custom_command(OUTPUT Pages.inc
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/Pages
          -P ${CMAKE_CURRENT_SOURCE_DIR}/EmbedPages.cmake
  DEPENDS EmbedPages.cmake ${pages})

tileproof_library(Findings
  SOURCES Characters.cpp Finding.cpp JsonReport.cpp RulePages.cpp RulePolicy.cpp
          SarifReport.cpp SourceText.cpp TextReport.cpp Pages.inc
  USES TileproofFiles)
