tileproof_library(Trace
  SOURCES Bottleneck.cpp Calls.cpp Capture.cpp CaptureFile.cpp ChromeExport.cpp
          CsvExport.cpp Encoder.cpp PerfettoExport.cpp Readers.cpp Registers.cpp
          RegisterSetup.cpp Setup.cpp Spans.cpp Summary.cpp SummaryReport.cpp
          Timeline.cpp
  USES TileproofFiles TileproofFindings TileproofTarget)
