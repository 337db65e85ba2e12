#include "support/WithLua.h"

#include "cuewire/script/Lua.h"

namespace cuewire::test {

const Registry& withLua()
{
    static const Registry registry = builtInComponentsWithLua();
    return registry;
}

} // namespace cuewire::test
