# test/unit holds GoogleTest programs, one for each library; test/lit runs the
# tileproof executable as a user would.

find_package(GTest REQUIRED)

# Builds test/unit/NAME/*.cpp against the library Tileproof<NAME>.
function(tileproof_unit_tests name)
  file(GLOB sources CONFIGURE_DEPENDS unit/${name}/*.cpp)
  add_executable(${name}Tests ${sources})
  target_link_libraries(${name}Tests PRIVATE Tileproof${name} GTest::gtest_main)
  set_target_properties(${name}Tests PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/unit)
endfunction()

file(GLOB libraries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/unit unit/*)
foreach(library IN LISTS libraries)
  tileproof_unit_tests(${library})
endforeach()
