stampede_library(bytes SOURCES bytes.cpp PUBLIC cereal::cereal PRIVATE fmt::fmt)
