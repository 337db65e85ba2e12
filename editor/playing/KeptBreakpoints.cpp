#include "editor/playing/KeptBreakpoints.h"

#include "cuewire/format/DataBuilder.h"
#include "cuewire/format/Writer.h"
#include "editor/ui/Strings.h"

#include <QSettings>

namespace cuewire::editor {
namespace {

QString writeBreakpoints(const Breakpoints& breakpoints)
{
    Data::List all;
    for (const auto& [address, condition] : breakpoints)
        all.push_back(Data::list({address.asset, address.entry, static_cast<int>(condition.subject), condition.name,
                                  static_cast<int>(condition.test), condition.value}));
    return all.empty() ? QString() : qs(writeData(Data::list(std::move(all))));
}

template <class Enum>
Enum enumIn(const Data& data, Enum last)
{
    return static_cast<Enum>(static_cast<int>(std::clamp(data.number().value_or(0), 0.0, static_cast<double>(last))));
}

Breakpoints readBreakpoints(const QString& text)
{
    DataBuilder builder;
    const Data all = parseJson(text.toStdString(), builder) ? builder.take() : Data();
    Breakpoints breakpoints;
    for (const Data& each : all.items()) {
        if (const auto parts = each.items(); parts.size() == 6)
            breakpoints[{Id(parts[0].text()), Id(parts[1].text())}] = {
                enumIn(parts[2], BreakCondition::Subject::Hits), std::string(parts[3].text()),
                enumIn(parts[4], Condition::Test::GreaterOrEqual), parts[5]};
    }
    return breakpoints;
}

} // namespace

void keepBreakpoints(Session& session, const std::function<QString()>& settingsKey)
{
    const QString kept = settingsKey().isEmpty() ? QString() : QSettings().value(settingsKey()).toString();
    session.setBreakpoints(readBreakpoints(kept));
    QObject::connect(&session, &Session::breakpointsChanged, &session,
                     [&session, settingsKey, last = std::pair(settingsKey(), kept)]() mutable {
                         const std::pair now(settingsKey(), writeBreakpoints(session.breakpoints()));
                         if (!now.first.isEmpty() && std::exchange(last, now) != now)
                             QSettings().setValue(now.first, now.second);
                     });
}

} // namespace cuewire::editor
