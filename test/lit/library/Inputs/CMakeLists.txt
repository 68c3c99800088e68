cmake_minimum_required(VERSION 3.20)
project(user CXX)
find_package(tileproof 0.1 REQUIRED)
find_package(Threads REQUIRED)

add_library(plugin SHARED plugin.cpp)
target_compile_options(plugin PRIVATE -Wall -Wextra -Werror)
target_link_libraries(plugin PRIVATE tileproof::library Threads::Threads)

file(CONFIGURE OUTPUT main.cpp CONTENT "extern \"C\" void useLibrary();\nint main() { useLibrary(); }")
add_executable(user ${CMAKE_CURRENT_BINARY_DIR}/main.cpp)
target_link_libraries(user PRIVATE plugin)
