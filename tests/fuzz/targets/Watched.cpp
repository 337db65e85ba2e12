#include "fuzz/targets/Watched.h"
#include "support/WithLua.h"

#include "fuzz/targets/Target.h"
#include "support/Playing.h"

#include "cuewire/report/TraceJson.h"
#include "cuewire/report/TraceText.h"

namespace cuewire::test {
namespace {

constexpr std::size_t mostRecordsInWords = 2000;

} // namespace

Watched::Watched(const Assets& assets)
    : m_world(assets, withLua(), {.onTrace = [this](TraceBatch& batch) { take(batch); }, .tracing = true})
{
    failureOf([&] { m_world.loadScene(); });
}

void Watched::take(const TraceBatch& batch)
{
    m_records += batch.records.size();
    if (m_records > mostRecordsInWords)
        return;
    m_legend.learn(batch);
    m_tally.add(batch);
    const std::string trace = toJsonLines(batch, m_legend) + toText(TraceTree(batch), m_legend);
    if (const std::size_t at = trace.find(R"("code":"exception","message")"); at != std::string::npos)
        m_foreignError = trace.substr(at, 300);
}

void Watched::ifCalm(const std::function<void()>& action)
{
    if (m_records <= mostRecordsInWords && m_world.findAll("/*").size() <= mostRecordsInWords)
        failureOf(action);
}

void Watched::playALittle()
{
    for (const AssetPtr& event : m_world.assets().ofKind({Kind::Event})) {
        const auto payload = payloadOf(event->root);
        ifCalm([&] { m_world.raise(event->id(), payload ? payload->zero() : Value()); });
    }
    for (const bool pressed : {true, false, true}) {
        ifCalm([&] { m_world.key({"Space", pressed}); });
        ifCalm([&] { m_world.pointer({pressed ? PointerInput::Phase::Press : PointerInput::Phase::Release, {}}); });
        ifCalm([&] { m_world.step(); });
    }
    ifCalm([&] { m_world.rewire(m_world.assets()); });
    ifCalm([&] { m_world.step(); });
    m_world.picture();
    toText(m_tally);
    expectThat(m_foreignError.empty(), "no exception escapes a component: " + m_foreignError);
}

} // namespace cuewire::test
