tileproof_library(Trace USES TileproofDiagnostics TileproofTarget)
tileproof_batch(TileproofTrace
  Calls.cpp Capture.cpp CaptureFile.cpp Encoder.cpp Readers.cpp Registers.cpp
  RegisterSetup.cpp Setup.cpp Spans.cpp)
tileproof_batch(TileproofTrace
  Bottleneck.cpp ChromeExport.cpp CsvExport.cpp PerfettoExport.cpp Summary.cpp
  SummaryReport.cpp Timeline.cpp)
