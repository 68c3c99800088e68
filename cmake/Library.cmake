# How libraries and their sources are declared. docs/architecture.md gives the
# reasons.

# tileproof_library(NAME [MLIR] USES target...)
#
# Declares the static library Tileproof<NAME>. MLIR gives it the precompiled
# headers of MLIR and of the ops.
function(tileproof_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "MLIR" "" "USES")
  add_library(Tileproof${name} STATIC)
  target_link_libraries(Tileproof${name} PUBLIC ${arg_USES})
  if(arg_MLIR)
    tileproof_precompiled(Tileproof${name} MlirHeaders)
  else()
    tileproof_precompiled(Tileproof${name} SupportHeaders)
  endif()
endfunction()

# tileproof_batch(TARGET [HOT | COLD] [COPY] [IN folder] file...)
#
# Adds sources that are compiled as one, so their private names must differ. A
# file with `using enum` outside its functions goes last.
# HOT is for inner loops that call from batch to batch: it lets the linker inline
# those calls. COLD is for code whose speed hardly shows: it is optimised less.
# COPY is for files that another target has too, and is linted with.
function(tileproof_batch target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HOT;COLD;COPY" "IN" "")
  set(sources)
  set(text)
  foreach(name IN LISTS arg_UNPARSED_ARGUMENTS)
    cmake_path(APPEND CMAKE_CURRENT_SOURCE_DIR ${arg_IN} ${name} OUTPUT_VARIABLE source)
    cmake_path(NORMAL_PATH source)
    list(APPEND sources ${source})
    string(APPEND text "#include \"${source}\"\n")
  endforeach()

  list(GET sources 0 first)
  cmake_path(RELATIVE_PATH first BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
  string(REPLACE / - first ${first})
  set(batch ${CMAKE_CURRENT_BINARY_DIR}/batch-${first})
  file(CONFIGURE OUTPUT ${batch} CONTENT "${text}" @ONLY)
  target_sources(${target} PRIVATE ${batch})

  if(arg_HOT AND TILEPROOF_LTO AND NOT TILEPROOF_SANITIZE)
    set_property(SOURCE ${batch} PROPERTY COMPILE_OPTIONS -flto=thin)
  elseif(arg_COLD AND CMAKE_BUILD_TYPE STREQUAL "Release" AND NOT TILEPROOF_SANITIZE)
    set_property(SOURCE ${batch} PROPERTY COMPILE_FLAGS "-O1 -Xclang -fno-validate-pch")
  elseif(arg_COLD AND TILEPROOF_SANITIZE STREQUAL "address")
    set_property(SOURCE ${batch} PROPERTY COMPILE_FLAGS "-O0 -Xclang -fno-validate-pch")
  endif()
  if(NOT arg_COPY)
    tileproof_plain_target(${target})
    target_sources(${target}Plain PRIVATE ${sources})
  endif()
endfunction()

# tileproof_precompiled(TARGET HEADERS)
#
# Gives a target of batches one of the precompiled headers.
function(tileproof_precompiled target headers)
  tileproof_plain_target(${target})
  target_precompile_headers(${target} REUSE_FROM ${headers})
  target_precompile_headers(${target}Plain REUSE_FROM ${headers})
endfunction()

# <TARGET>Plain has a target's sources one by one. Nothing builds it: it gives
# each source the entry in compile_commands.json that clang-tidy and editors need.
function(tileproof_plain_target target)
  if(NOT TARGET ${target}Plain)
    add_library(${target}Plain OBJECT EXCLUDE_FROM_ALL)
    foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS)
      set_property(TARGET ${target}Plain
        PROPERTY ${property} $<TARGET_PROPERTY:${target},${property}>)
    endforeach()
  endif()
endfunction()
