# Every build compiles the fuzz targets, so that they keep up with the libraries.
# Only one with TILEPROOF_SANITIZE=address links them, as bin/fuzz-NAME.

add_library(FuzzEntry OBJECT Fuzz.cpp)
add_library(FuzzTextMutator OBJECT TextMutator.cpp)
# What the mutator reaches says nothing about an input.
target_compile_options(FuzzTextMutator PRIVATE -fno-sanitize=fuzzer-no-link)
add_custom_target(fuzzers)

# tileproof_fuzzer(NAME LIBRARY [TARGET...])
function(tileproof_fuzzer name library)
  add_library(Fuzz${name} OBJECT ${name}.cpp)
  target_link_libraries(Fuzz${name} PUBLIC Tileproof${library})
  get_target_property(headers Tileproof${library} PRECOMPILE_HEADERS_REUSE_FROM)
  target_precompile_headers(Fuzz${name} REUSE_FROM ${headers})
  if(TILEPROOF_SANITIZE STREQUAL "address")
    string(TOLOWER fuzz-${name} program)
    add_executable(${program} EXCLUDE_FROM_ALL)
    target_link_libraries(${program} PRIVATE Fuzz${name} FuzzEntry ${ARGN})
    target_link_options(${program} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers ${program})
  endif()
endfunction()

tileproof_fuzzer(Capture Trace)
tileproof_fuzzer(Data Driver)
tileproof_fuzzer(Insts Driver)
tileproof_fuzzer(Kernel Exec)
tileproof_fuzzer(Mlir Tool FuzzTextMutator)
tileproof_fuzzer(Npy Support)
tileproof_fuzzer(Options Host FuzzTextMutator)
tileproof_fuzzer(Python Support FuzzTextMutator tileproof-library)
tileproof_fuzzer(Visa Visa FuzzTextMutator)
tileproof_fuzzer(Xclbin Host)

foreach(target FuzzInsts FuzzXclbin)
  target_compile_definitions(${target} PRIVATE
    TILEPROOF_RING_DESIGN="${PROJECT_SOURCE_DIR}/test/lit/Inputs/ring.mlir")
endforeach()
foreach(target FuzzData FuzzPython)
  target_compile_definitions(${target} PRIVATE
    TILEPROOF_FUZZ_INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/Inputs")
endforeach()
