set(Boost_USE_STATIC_LIBS ON)
find_package(Boost REQUIRED CONFIG COMPONENTS context)

tileproof_library(Run MLIR_HEADERS
  SOURCES Arguments.cpp DataMemory.cpp Extraction.cpp Fiber.cpp KernelMatch.cpp
          Linker.cpp Lowering.cpp Mapping.cpp NativeExecutor.cpp Run.cpp
  USES TileproofElaborate TileproofExplain TileproofKernel Boost::context
       MLIRArithToLLVM MLIRArithTransforms MLIRBuiltinToLLVMIRTranslation
       MLIRControlFlowToLLVM MLIRFuncToLLVM MLIRIndexToLLVM
       MLIRLLVMToLLVMIRTranslation MLIRMathToLLVM MLIRMathToLibm MLIRMemRefToLLVM
       MLIRMemRefTransforms MLIRReconcileUnrealizedCasts MLIRUBToLLVM
       MLIRVectorToLLVMPass MLIRVectorToSCF)
