cuewire_part(unity PKG_CONFIG yaml-0.1 USES cuewire-edit)
