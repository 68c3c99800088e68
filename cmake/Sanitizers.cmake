# TILEPROOF_SANITIZE instruments a build. `address` adds AddressSanitizer, UBSan
# and libFuzzer's counters, so one folder serves the tests and the fuzzers;
# `thread` adds ThreadSanitizer.

set(TILEPROOF_SANITIZE "" CACHE STRING "The sanitizers: address, thread or none")

if(TILEPROOF_SANITIZE STREQUAL "address")
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only")
  add_compile_options(-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
  # An index past a vector's size, or an empty optional, may be in valid memory.
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  set(TILEPROOF_SANITIZERS -fsanitize=address,undefined)
  set(sanitizer_runtime asan)
elseif(TILEPROOF_SANITIZE STREQUAL "thread")
  set(CMAKE_CXX_FLAGS_RELEASE "-O0 -gline-tables-only")
  add_compile_options(-fsanitize=thread)
  set(TILEPROOF_SANITIZERS -fsanitize=thread)
  set(sanitizer_runtime tsan)
elseif(TILEPROOF_SANITIZE)
  message(FATAL_ERROR "TILEPROOF_SANITIZE is address or thread, not '${TILEPROOF_SANITIZE}'")
endif()

if(TILEPROOF_SANITIZE)
  add_link_options(${TILEPROOF_SANITIZERS})
  # `tileproof xrt` preloads this into a program that was built without a sanitizer.
  execute_process(COMMAND ${CMAKE_CXX_COMPILER}
    -print-file-name=libclang_rt.${sanitizer_runtime}-${CMAKE_SYSTEM_PROCESSOR}.so
    OUTPUT_VARIABLE TILEPROOF_SANITIZER_RUNTIME OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
