# What `cmake --install` and `make package` add to the libraries' own files.

include(GNUInstallDirs)

add_custom_command(OUTPUT tileproof.1
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/man-page.sh $<TARGET_FILE:tileproof> > tileproof.1
  DEPENDS tileproof man-page.sh)
add_custom_target(man-page ALL DEPENDS tileproof.1)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(tileproofConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/tileproofConfigVersion.cmake
        DESTINATION lib/cmake/tileproof)

install(FILES ${CMAKE_CURRENT_BINARY_DIR}/tileproof.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES completion.bash RENAME tileproof
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples TYPE DOC USE_SOURCE_PERMISSIONS
        PATTERN __pycache__ EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/NOTICE TYPE DOC)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The tileproof developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Checks and runs designs for AMD's AI Engine arrays")
set(CPACK_PACKAGE_DESCRIPTION "It reads mlir-aie's MLIR, and needs no hardware.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only kernels and host programs need a compiler.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "clang-22 | clang-21 | clang-20 | clang-19 | clang-18 | clang-17 | clang-16")
include(CPack)
