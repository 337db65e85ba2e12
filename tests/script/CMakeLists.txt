cuewire_test(script Cuewire::lua PkgConfig::cuewire_lua)
