#include "support/Playing.h"

#include "cuewire/components/Counter.h"
#include "cuewire/core/Text.h"

namespace cuewire::test {

Playing::Playing(const Assets& assets, const Registry& registry, bool tracing)
    : m_world(std::make_unique<World>(
          assets, registry, WorldOptions{.onTrace = [this](TraceBatch& batch) { take(batch); }, .tracing = tracing}))
{
    m_world->loadScene();
}

Playing::Playing(std::string_view objects, Files more, const Registry& registry, bool tracing)
    : Playing(projectOf(filesWith(objects, std::move(more)), registry).assets(), registry, tracing)
{
}

QString Playing::words()
{
    m_world->flushTrace();
    return std::exchange(m_words, {}).join(' ');
}

QString Playing::raise(std::string_view event, Value value, const RaiseOptions& options)
{
    m_world->raise(event, std::move(value), options);
    return words();
}

QString Playing::step(int frames)
{
    for (int i = 0; i < frames; ++i)
        m_world->step();
    return words();
}

std::int64_t Playing::count(std::string_view objectId)
{
    return m_world->component<components::Counter>(m_world->find(objectId))->value;
}

std::string Playing::invokeWord(const Record& record, std::span<const Value> values) const
{
    const Wiring* wiring = m_legend.wiring(record.instance);
    const std::string name = wiring ? wiring->links[record.row].entry->id : toText(values[0]);
    std::vector<std::string> args;
    for (const Value& value : wiring ? values.first(wiring->links[record.row].args.count) : values.subspan(1)) {
        if (value != Value("."))
            args.push_back(toText(value, [this](ObjectRef each) { return m_legend.nameOf(each); }));
    }
    return args.empty() ? name : name + '(' + joined(args, ",") + ')';
}

void Playing::take(const TraceBatch& batch)
{
    m_legend.learn(batch);
    for (const Record& record : batch.records) {
        const auto values = batch.valuesOf(record);
        const std::string frame = record.frame == 0 ? "" : '@' + std::to_string(record.frame);
        if (record.kind == Record::Kind::Invoke) {
            m_words += QString::fromStdString(invokeWord(record, values) + frame);
        } else if (record.kind == Record::Kind::Enter || record.kind == Record::Kind::Exit) {
            const Id& id = m_legend.wiring(record.instance)->chart.states[record.row].entry->id;
            m_words += QString::fromStdString(
                fmt::format("{}{}{}", record.kind == Record::Kind::Enter ? '+' : '-', id, frame));
        } else if (record.kind == Record::Kind::Unhandled) {
            m_words += QString::fromStdString("unhandled" +
                                              (record.instance == 0 ? '(' + toText(values[0]) + ')' : "") + frame);
        } else if (record.kind == Record::Kind::Error) {
            m_words += QString::fromStdString('!' + toText(values[0]) + frame);
            m_lastError = QString::fromStdString(toText(values[1]));
        }
    }
}

QString failureOf(const std::function<void()>& action)
{
    try {
        action();
    } catch (const Failure& failure) {
        return QString::fromStdString(std::string(failure.code().name));
    }
    return {};
}

} // namespace cuewire::test
