cuewire_test(formats cuewire-lua cuewire-scenario)
