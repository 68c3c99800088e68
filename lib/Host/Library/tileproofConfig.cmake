# find_package(tileproof) gives the targets tileproof::library, tileproof::host,
# tileproof::visa and tileproof::tileproof, and this function.

include(${CMAKE_CURRENT_LIST_DIR}/tileproofTargets.cmake)

# tileproof_host_design(TARGET DESIGN)
#
# Lets a host program include the design's aie_inc.cpp, and links the library.
function(tileproof_host_design target design)
  get_filename_component(design ${design} ABSOLUTE)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}.tileproof)
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${folder}/aie_inc.cpp
    COMMAND tileproof::tileproof host ${design} --emit=${folder}/aie_inc.cpp
    DEPENDS ${design} tileproof::tileproof VERBATIM)
  set_source_files_properties(${folder}/aie_inc.cpp PROPERTIES HEADER_FILE_ONLY ON)
  target_sources(${target} PRIVATE ${folder}/aie_inc.cpp)
  target_include_directories(${target} PRIVATE ${folder})
  target_link_libraries(${target} PRIVATE tileproof::host)
endfunction()
