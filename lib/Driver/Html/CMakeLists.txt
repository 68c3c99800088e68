# The scripts share one scope, in this order.
set(scripts dom.js address.js choice.js findings.js wires.js chain.js tiles.js grid.js spans.js
  lane.js lane-list.js timeline.js details.js main.js)
list(TRANSFORM scripts PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/Page/)
add_custom_command(OUTPUT PageParts.inc VERBATIM
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/Page "-DSCRIPTS=${scripts}"
          -P ${CMAKE_CURRENT_SOURCE_DIR}/EmbedPage.cmake
  DEPENDS EmbedPage.cmake Page/body.html Page/page.css ${scripts})

add_custom_target(PageParts DEPENDS PageParts.inc)
