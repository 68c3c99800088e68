add_subdirectory(Scripts)

tileproof_library(Transforms MLIR
  USES TileproofExec MLIRLinalgTransformOps MLIRTransformDialect
       MLIRTransformDebugExtension MLIRTransformDialectTransforms MLIRTransforms)
tileproof_batch(TileproofTransforms COLD IN Scripts
  Collecting.cpp Extension.cpp Forms.cpp ScriptOps.cpp Scripts.cpp)
tileproof_batch(TileproofTransforms IN Passes
  FifoAccesses.cpp LowerFifos.cpp LowerTraces.cpp Passes.cpp ValueNames.cpp)
add_dependencies(TileproofTransforms GeneratedScriptOps)
