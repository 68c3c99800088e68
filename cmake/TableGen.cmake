# tileproof_generate_pair(SOURCE STEM KIND [FLAG...])
#
# Runs mlir-tblgen on SOURCE.td to make STEM.h.inc and STEM.cpp.inc, and appends
# them to `generated`. The files in `shared_td` are those that it may include.

function(tileproof_generate source output)
  list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)
  add_custom_command(OUTPUT ${output}
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/mlir-tblgen ${ARGN} ${includes}
            -I${PROJECT_SOURCE_DIR}/lib ${CMAKE_CURRENT_SOURCE_DIR}/${source}.td
            --write-if-changed -o ${output}
    DEPENDS ${source}.td ${shared_td})
  set(generated ${generated} ${output} PARENT_SCOPE)
endfunction()

macro(tileproof_generate_pair source stem kind)
  tileproof_generate(${source} ${stem}.h.inc -gen-${kind}-decls ${ARGN})
  tileproof_generate(${source} ${stem}.cpp.inc -gen-${kind}-defs ${ARGN})
endmacro()
