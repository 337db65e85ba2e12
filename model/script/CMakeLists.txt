cuewire_part(lua FOR_GAMES PKG_CONFIG lua5.4-c++ USES Cuewire::runtime)
