#include "Game.h"
#include "Measure.h"

#include "cuewire/script/Lua.h"

namespace cuewire::bench {

void addScripts()
{
    constexpr int count = 1000;
    measure({"Lua method", count}, [] {
        const std::string listeners = test::hears("hit", test::calls("r", "meter", "add", test::payload));
        const std::string components =
            test::component("meter", "Meter") +
            test::component("wiring", "GameEventListener", "'listeners': [" + listeners + "]");
        static const Registry withLua = builtInComponentsWithLua();
        const test::Files files{
            {"Unit.prefab.json", test::withObjects("unit", "{'id': 'top', 'components': [" + components + "]}")},
            {"Meter.lua", "local Meter = component('Meter') property('total', 'int') method('add', 'value: int')\n"
                          "function Meter:add(value) self.total = self.total + value end"}};
        const auto world =
            std::make_shared<World>(test::projectOf(test::filesWith(units(count), files), withLua).assets(), withLua);
        world->loadScene();
        world->raise("hit", std::int64_t{1});
        // Broken wiring must never be what is timed.
        if (world->errorCount() > 0)
            std::abort();
        return [world, hit = world->event<std::int64_t>("hit")] { hit.raise(1); };
    });
}

} // namespace cuewire::bench
