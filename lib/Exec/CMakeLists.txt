set(Boost_USE_STATIC_LIBS ON)
find_package(Boost REQUIRED CONFIG COMPONENTS context)

tileproof_library(Exec MLIR
  USES TileproofAnalysis TileproofElaborate Boost::context ${TILEPROOF_LLVM_LIBS} LLVMOrcDebugging
       MLIRArithToLLVM MLIRArithTransforms MLIRBuiltinToLLVMIRTranslation
       MLIRControlFlowToLLVM MLIRFuncToLLVM MLIRIndexToLLVM MLIRLLVMToLLVMIRTranslation
       MLIRMathToLLVM MLIRMathToLibm MLIRMemRefToLLVM MLIRMemRefTransforms
       MLIRReconcileUnrealizedCasts MLIRUBToLLVM MLIRVectorToLLVMPass MLIRVectorToSCF)
tileproof_batch(TileproofExec HOT IN Abstract
  AbstractBackend.cpp AbstractExecutor.cpp CheckDesign.cpp KnownMemory.cpp)
tileproof_batch(TileproofExec IN Abstract
  Dependences.cpp DesignWorkload.cpp Footprints.cpp MemoryUses.cpp PostDominators.cpp Script.cpp
  Slice.cpp Slopes.cpp)
tileproof_batch(TileproofExec COLD IN Kernel
  BFloatRounding.cpp Clang.cpp ClangInquiry.cpp ClangProcess.cpp ClangSearch.cpp
  CoreModule.cpp Fingerprint.cpp KernelCache.cpp
  KernelCompiler.cpp Lookups.cpp NativeCode.cpp Prelude.cpp)
tileproof_batch(TileproofExec COLD IN Kernel
  DataDependence.cpp Flattening.cpp AccessChecks.cpp MemoryOperands.cpp MovableArguments.cpp
  FunctionCopies.cpp Postponement.cpp)
tileproof_batch(TileproofExec COLD IN Kernel
  Loops.cpp MemoryNeeds.cpp Signatures.cpp SourceLines.cpp)
tileproof_batch(TileproofExec COLD IN Kernel
  BFloatChoices.cpp BFloatClass.cpp NarrowLongs.cpp OwnSources.cpp
  SourceTokens.cpp StructLayout.cpp ZeroVectors.cpp)
tileproof_batch(TileproofExec COLD IN Kernel FactorPacking.cpp PackingPlan.cpp)
tileproof_batch(TileproofExec COLD IN Kernel DebugInfo.cpp LineCounters.cpp)
tileproof_batch(TileproofExec IN Native
  ArgumentMemory.cpp CorePool.cpp DataMemory.cpp Fiber.cpp Mapping.cpp NativeCores.cpp
  NativeExecutor.cpp PostponedCalls.cpp Run.cpp)
tileproof_batch(TileproofExec IN Native
  BufferViews.cpp KernelMonitor.cpp NativeProgram.cpp WatchedCall.cpp)
tileproof_batch(TileproofExec COLD IN Native
  AieVec.cpp Extraction.cpp Lanes.cpp Lowering.cpp
  Approximations.cpp LookupTables.cpp StandardOps.cpp)
tileproof_batch(TileproofExec COLD IN Native
  KernelMatch.cpp KernelSites.cpp Kernels.cpp ObjectNames.cpp
  Linker.cpp ProcessCalls.cpp)
tileproof_batch(TileproofExec COLD IN Kernel ProductOrder.cpp VectorTuning.cpp)
tileproof_batch(TileproofExec COLD IN Kernel KernelJobs.cpp)
tileproof_batch(TileproofExec COLD IN Native CallingConvention.cpp KernelMemory.cpp)
tileproof_batch(TileproofExec COLD IN Estimate ApiCalls.cpp ApiSignature.cpp Steps.cpp)
tileproof_batch(TileproofExec IN Estimate Schedule.cpp)
tileproof_batch(TileproofExec COLD IN Estimate ChipCode.cpp Counters.cpp)
tileproof_batch(TileproofExec COLD IN Estimate Dependences.cpp InstructionSteps.cpp Pricing.cpp)
tileproof_batch(TileproofExec COLD IN Native CoreConsole.cpp UbsanHandlers.cpp)
# For tileproof/core.h, which both sides of a kernel's calls include.
target_include_directories(TileproofExec PUBLIC ${PROJECT_SOURCE_DIR}/runtime/kernel)

# The program finds the kernels' headers from its own place, built or installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/tileproof)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/runtime/kernel ${PROJECT_BINARY_DIR}/share/tileproof/kernel
     SYMBOLIC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/runtime/kernel DESTINATION share/tileproof
        PATTERN .clang-tidy EXCLUDE)
