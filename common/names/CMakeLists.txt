find_package(ICU REQUIRED COMPONENTS i18n uc)
stampede_library(names SOURCES csv.cpp name.cpp PRIVATE ICU::i18n ICU::uc)
