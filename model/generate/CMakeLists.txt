# Not a cuewire_part: a game's build needs it, but no game links it.
cuewire_library(cuewire-generate FOLDER ${CMAKE_CURRENT_SOURCE_DIR} PRECOMPILED cuewire-base USES cuewire-project)
target_include_directories(cuewire-generate SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
