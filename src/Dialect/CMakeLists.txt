set(generated)

# Runs mlir-tblgen on SOURCE.td, which may include the four shared files.
function(generate source output)
  set(shared Base.td Enums.td Attributes.td Types.td)
  list(TRANSFORM MLIR_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE includes)
  add_custom_command(OUTPUT ${output}
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/mlir-tblgen ${ARGN} ${includes}
            -I${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR}/${source}.td
            --write-if-changed -o ${output}
    DEPENDS ${source}.td ${shared})
  set(generated ${generated} ${output} PARENT_SCOPE)
endfunction()

# Generates STEM.h.inc and STEM.cpp.inc.
macro(generate_pair source stem kind)
  generate(${source} ${stem}.h.inc -gen-${kind}-decls ${ARGN})
  generate(${source} ${stem}.cpp.inc -gen-${kind}-defs ${ARGN})
endmacro()

generate_pair(Base AieDialect dialect -dialect=aie)
generate_pair(Base AiexDialect dialect -dialect=aiex)
generate_pair(Enums Enums enum)
generate_pair(Attributes Attributes attrdef -attrdefs-dialect=aie)
generate_pair(Types AieTypes typedef -typedefs-dialect=aie)
generate_pair(Types AiexTypes typedef -typedefs-dialect=aiex)

set(groups TileOps DmaOps FifoOps RouteOps TraceOps SequenceOps RegisterOps
    FirmwareOps ShorthandOps)
foreach(group IN LISTS groups)
  generate_pair(${group} ${group} op)
endforeach()
list(TRANSFORM groups APPEND .cpp OUTPUT_VARIABLE op_sources)

tileproof_library(Dialect MLIR_HEADERS
  SOURCES ${generated} ${op_sources} Attributes.cpp BlockFloat.cpp Dialects.cpp
          Directives.cpp VectorDialects.cpp Queries.cpp Spellings/OldNames.cpp
          Spellings/Parsers.cpp Spellings/Upgrade.cpp Spellings/UpgradeFifos.cpp
          Spellings/UpgradeNames.cpp Spellings/UpgradeSequences.cpp
  USES TileproofTarget MLIRArithDialect MLIRFuncDialect MLIRMemRefDialect)
