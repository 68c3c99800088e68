file(GLOB pages CONFIGURE_DEPENDS Pages/*.md)
add_custom_command(OUTPUT Pages.inc
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/Pages
          -P ${CMAKE_CURRENT_SOURCE_DIR}/EmbedPages.cmake
  DEPENDS EmbedPages.cmake ${pages})

tileproof_library(Diagnostics USES TileproofSupport)
tileproof_batch(TileproofDiagnostics
  Characters.cpp Finding.cpp RulePages.cpp RulePolicy.cpp SourceText.cpp)
tileproof_batch(TileproofDiagnostics IN Render
  JsonReport.cpp SarifReport.cpp TextReport.cpp)
target_sources(TileproofDiagnostics PRIVATE Pages.inc)
