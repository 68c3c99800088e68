# The command finds the package from its own place, built or installed.
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/share/tileproof/python SYMBOLIC)
install(DIRECTORY tileproof DESTINATION share/tileproof/python PATTERN __pycache__ EXCLUDE)
