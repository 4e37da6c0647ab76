stampede_library(tls)
