# Language level, warnings, and the tools that keep builds and start-up quick.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Debian builds MLIR without assertions, and its headers must agree.
add_compile_definitions(NDEBUG)
add_compile_options(-Wall -Wextra -fno-pie -ffunction-sections -fdata-sections
                    $<$<BOOL:${TILEPROOF_WERROR}>:-Werror>)
# A position-independent executable of this size spends most of its start-up
# on relocations.
add_link_options(-fuse-ld=lld-22 -no-pie LINKER:--gc-sections LINKER:--as-needed)
add_link_options(LINKER:--thinlto-cache-dir=${PROJECT_BINARY_DIR}/lto-cache)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env
      CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
endif()
