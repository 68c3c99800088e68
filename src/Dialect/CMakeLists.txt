set(generated)
set(shared_td Base.td Enums.td Attributes.td Types.td)

tileproof_generate_pair(Base AieDialect dialect -dialect=aie)
tileproof_generate_pair(Base AiexDialect dialect -dialect=aiex)
tileproof_generate_pair(Enums Enums enum)
tileproof_generate_pair(Attributes Attributes attrdef -attrdefs-dialect=aie)
tileproof_generate_pair(Types AieTypes typedef -typedefs-dialect=aie)
tileproof_generate_pair(Types AiexTypes typedef -typedefs-dialect=aiex)

set(groups TileOps DmaOps FifoOps RouteOps TraceOps SequenceOps RegisterOps
    FirmwareOps ShorthandOps)
foreach(group IN LISTS groups)
  tileproof_generate_pair(${group} ${group} op)
endforeach()
list(TRANSFORM groups APPEND .cpp OUTPUT_VARIABLE op_sources)

tileproof_library(Dialect MLIR_HEADERS
  SOURCES ${generated} ${op_sources} Attributes.cpp BlockFloat.cpp Dialects.cpp
          Directives.cpp VectorDialects.cpp Queries.cpp Spellings/OldNames.cpp
          Spellings/Parsers.cpp Spellings/Upgrade.cpp Spellings/UpgradeFifos.cpp
          Spellings/UpgradeNames.cpp Spellings/UpgradeSequences.cpp
          Spellings/Ages.cpp Spellings/Downgrade.cpp Spellings/Spelling.cpp
  USES TileproofTarget MLIRArithDialect MLIRFuncDialect MLIRMemRefDialect)
