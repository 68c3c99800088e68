set(generated)
tileproof_generate_pair(Extension FormsDialect dialect -dialect=tileproof)
tileproof_generate_pair(Extension AttrInterfaces attr-interface)
tileproof_generate_pair(Extension OpInterfaces op-interface)
tileproof_generate_pair(Extension Forms attrdef -attrdefs-dialect=tileproof)
tileproof_generate_pair(Extension Types typedef -typedefs-dialect=transform)
tileproof_generate_pair(Extension Ops op)

add_custom_target(GeneratedScriptOps DEPENDS ${generated})
