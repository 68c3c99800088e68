# TILEPROOF_SANITIZE instruments a build. `address` adds AddressSanitizer, UBSan
# and libFuzzer's counters, so one folder serves the tests and the fuzzers;
# `thread` adds ThreadSanitizer.

set(TILEPROOF_SANITIZE "" CACHE STRING "The sanitizers: address, thread or none")

if(TILEPROOF_SANITIZE STREQUAL "address")
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only")
  add_compile_options(-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
  # An index past a vector's size, or an empty optional, may be in valid memory.
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
elseif(TILEPROOF_SANITIZE STREQUAL "thread")
  set(CMAKE_CXX_FLAGS_RELEASE "-O0 -gline-tables-only")
  add_compile_options(-fsanitize=thread)
  add_link_options(-fsanitize=thread)
elseif(TILEPROOF_SANITIZE)
  message(FATAL_ERROR "TILEPROOF_SANITIZE is address or thread, not '${TILEPROOF_SANITIZE}'")
endif()
