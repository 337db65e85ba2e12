cuewire_part(link FOR_GAMES USES Cuewire::runtime)
target_compile_definitions(cuewire-link PRIVATE CUEWIRE_VERSION="${PROJECT_VERSION}")
