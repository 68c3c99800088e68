tileproof_library(Visa HOT
  SOURCES
    Check.cpp Session.cpp
    Model/Form.cpp Model/Opcode.cpp Model/Platform.cpp Model/Statement.cpp
    Model/Type.cpp Model/Variable.cpp Model/Words.cpp
    Parse/Declarations.cpp Parse/Instructions.cpp Parse/Lsc.cpp
    Parse/Operands.cpp Parse/Parser.cpp Parse/Reader.cpp Parse/Scanner.cpp
    Parse/Scopes.cpp Parse/Suffixes.cpp Parse/Trailer.cpp
    Rules/Address.cpp Rules/Arithmetic.cpp Rules/BfMixedMode.cpp
    Rules/Checker.cpp Rules/Compare.cpp Rules/Dataport.cpp
    Rules/Declarations.cpp Rules/Execution.cpp Rules/Header.cpp Rules/Labels.cpp
    Rules/Logic.cpp Rules/Lsc.cpp Rules/LscBlock.cpp Rules/LscCaches.cpp
    Rules/Matrix.cpp Rules/Misc.cpp Rules/Move.cpp Rules/Operands.cpp
    Rules/Regions.cpp Rules/RuleSet.cpp Rules/Sampler.cpp Rules/Srnd.cpp
    Rules/Svm.cpp Rules/Sync.cpp
    VisaVerifier.cpp
  USES TileproofFindings)
target_include_directories(TileproofVisa PUBLIC include)

# What users link: a shared library with all that it needs inside, which exports
# the installed header's class and nothing else.
foreach(library Support Files Findings Visa)
  target_compile_options(Tileproof${library} PRIVATE -fPIC -fvisibility=hidden)
endforeach()
add_library(tileproof-visa SHARED $<TARGET_OBJECTS:TileproofVisa>)
target_link_libraries(tileproof-visa PRIVATE TileproofFindings)
target_link_options(tileproof-visa PRIVATE -Qunused-arguments LINKER:--exclude-libs,ALL)
# A sanitizer's functions come from the program.
if(NOT TILEPROOF_SANITIZE)
  target_link_options(tileproof-visa PRIVATE LINKER:--no-undefined)
endif()
set_target_properties(tileproof-visa PROPERTIES
  EXPORT_NAME visa SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

target_compile_features(tileproof-visa INTERFACE cxx_std_17)
install(TARGETS tileproof-visa EXPORT tileproof COMPONENT visa INCLUDES DESTINATION include)
install(DIRECTORY include/ TYPE INCLUDE COMPONENT visa)
