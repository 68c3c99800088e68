tileproof_library(Visa USES TileproofDiagnostics)
tileproof_batch(TileproofVisa HOT Check.cpp VisaContext.cpp VisaVerifier.cpp
  Model/Platform.cpp Model/Variable.cpp)
tileproof_batch(TileproofVisa HOT IN Model
  Form.cpp Statement.cpp Type.cpp Words.cpp Opcode.cpp)
tileproof_batch(TileproofVisa HOT IN Parse
  Declarations.cpp Instructions.cpp Lsc.cpp Operands.cpp Parser.cpp Reader.cpp
  Scanner.cpp Scopes.cpp Suffixes.cpp Trailer.cpp)
tileproof_batch(TileproofVisa HOT IN Rules
  Address.cpp Arithmetic.cpp BfMixedMode.cpp Checker.cpp Compare.cpp Declarations.cpp
  Execution.cpp Header.cpp Labels.cpp Logic.cpp Move.cpp Operands.cpp Regions.cpp
  RuleSet.cpp Srnd.cpp)
tileproof_batch(TileproofVisa HOT IN Rules
  Dataport.cpp Lsc.cpp LscBlock.cpp LscCaches.cpp Matrix.cpp Misc.cpp Sampler.cpp
  Svm.cpp Sync.cpp)

# What users link: a shared library with all that it needs inside, which exports
# the installed header's class and nothing else.
add_library(tileproof-visa SHARED $<TARGET_OBJECTS:TileproofVisa>)
target_link_libraries(tileproof-visa PRIVATE TileproofDiagnostics)
target_link_options(tileproof-visa PRIVATE -Qunused-arguments LINKER:--exclude-libs,ALL)
# A sanitizer's functions come from the program.
if(NOT TILEPROOF_SANITIZE)
  target_link_options(tileproof-visa PRIVATE LINKER:--no-undefined)
endif()
set_target_properties(tileproof-visa PROPERTIES
  EXPORT_NAME visa SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

target_compile_features(tileproof-visa INTERFACE cxx_std_17)
install(TARGETS tileproof-visa EXPORT tileproof COMPONENT visa INCLUDES DESTINATION include)
install(FILES ${PROJECT_SOURCE_DIR}/include/tileproof/VisaVerifier.h
  DESTINATION include/tileproof COMPONENT visa)
