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

add_custom_target(GeneratedOps DEPENDS ${generated})
add_dependencies(MlirHeaders GeneratedOps)
