set(Boost_USE_STATIC_LIBS ON)
find_package(Boost REQUIRED CONFIG COMPONENTS context)

tileproof_library(Run MLIR_HEADERS
  SOURCES AieVec.cpp Arguments.cpp BufferViews.cpp DataMemory.cpp Extraction.cpp Fiber.cpp
          KernelMatch.cpp KernelSites.cpp Kernels.cpp Lanes.cpp Linker.cpp Lowering.cpp
          Mapping.cpp NativeExecutor.cpp NativeProgram.cpp ObjectNames.cpp Run.cpp
  USES TileproofElaborate TileproofExplain TileproofKernel Boost::context
       MLIRArithToLLVM MLIRArithTransforms MLIRBuiltinToLLVMIRTranslation
       MLIRControlFlowToLLVM MLIRFuncToLLVM MLIRIndexToLLVM
       MLIRLLVMToLLVMIRTranslation MLIRMathToLLVM MLIRMathToLibm MLIRMemRefToLLVM
       MLIRMemRefTransforms MLIRReconcileUnrealizedCasts MLIRUBToLLVM
       MLIRVectorToLLVMPass MLIRVectorToSCF)
