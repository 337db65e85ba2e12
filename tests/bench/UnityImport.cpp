#include "Measure.h"

#include "support/MemorySource.h"
#include "support/UnityText.h"

#include "cuewire/unity/Import.h"

#include <yaml.h>

namespace cuewire::bench {
namespace {

/// Far denser in wiring than a game: half are listeners with a call, and half are instances that override one.
test::Files wiredUnityObjects(int count)
{
    using namespace test::unity;
    std::string scene;
    for (FileId id = 10; id <= FileId{count} * 5; id += 10) {
        scene += object(id, "Lamp") + component(id + 2, id, "Lamp") +
                 relay(id + 3, id, "Ping", {call(local(id + 2), "Flash")}) +
                 instance(id + 4, "Door", changedCall(12, "answer", 0, local(id + 2), "Flash"), id);
    }
    return UnityProject()
        .add("Door.prefab", object(10, "Door") + relay(12, 10, "Ping", {call(test::unity::asset("Pong"), "Raise")}))
        .add("Main.unity", scene)
        .files;
}

/// Takes each document's events and drops them. One parser for the file would stop at the second document's tag.
void passOverDocuments(std::string_view text)
{
    for (std::size_t at = text.find("\n--- "); at != std::string_view::npos;) {
        const std::size_t start = text.find('\n', at + 1) + 1;
        at = text.find("\n--- ", start);
        const std::string_view body = text.substr(start, at - start);
        yaml_parser_t parser;
        yaml_parser_initialize(&parser);
        yaml_parser_set_input_string(&parser, reinterpret_cast<const unsigned char*>(body.data()), body.size());
        yaml_event_t event;
        for (bool more = true; more && yaml_parser_parse(&parser, &event) != 0; yaml_event_delete(&event))
            more = event.type != YAML_STREAM_END_EVENT;
        yaml_parser_delete(&parser);
    }
}

} // namespace

void addUnityImport()
{
    for (const int count : {1000, 100'000}) {
        const Work work{"import: wired Unity objects", count};
        measure(work, [=] {
            return [source = test::MemorySource(wiredUnityObjects(count))] {
                benchmark::DoNotOptimize(
                    cuewire::unity::importProject(source, test::builtIns().catalog())->files.size());
            };
        });
        measure(work.by("libyaml"), [=] {
            return [source = test::MemorySource(wiredUnityObjects(count))] {
                for (const std::string& path : source.list().files)
                    passOverDocuments(*source.read(path));
            };
        });
    }
}

} // namespace cuewire::bench
