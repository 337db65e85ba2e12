#include "cuewire/report/SavedTrace.h"

#include "cuewire/core/Text.h"
#include "cuewire/format/DataBuilder.h"
#include "cuewire/format/Writer.h"
#include "cuewire/report/Legend.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

std::int64_t wholeNumber(const Data& data)
{
    return data.is<std::int64_t>() ? *data.as<std::int64_t>() : 0;
}

std::string withArguments(std::string_view what, std::span<const Data> values)
{
    std::vector<std::string> shown;
    for (const Data& value : values) {
        if (!value.isNull())
            shown.push_back(writeData(value));
    }
    return shown.empty() ? std::string(what) : fmt::format("{} ({})", what, joined(shown, ", "));
}

/// The command line's lines have no words of their own.
RecordWords wordsIn(const Data& line, Record::Kind kind)
{
    if (line["what"].is<std::string>())
        return {std::string(line["what"].text()), std::string(line["remark"].text())};
    switch (kind) {
    case Record::Kind::Raise: return {withArguments(line["name"].text(), {&line["value"], 1})};
    case Record::Kind::Signal: return {withArguments(spacedWords(line["output"].text()), {&line["value"], 1})};
    case Record::Kind::Invoke: return {withArguments(line["response"].text(), line["args"].items())};
    case Record::Kind::Log: return {std::string(line["text"].text())};
    default: return {capitalized(line["message"].text())};
    }
}

class TraceReader {
public:
    explicit TraceReader(const Assets& assets) : m_assets(assets) {}

    bool add(const Data& line)
    {
        const auto* kind = std::ranges::find(recordKindNames, line["kind"].text());
        if (kind == recordKindNames.end() || !line["seq"].is<std::int64_t>())
            return false;
        Record record{.kind = static_cast<Record::Kind>(kind - recordKindNames.begin()),
                      .valueCount = 5,
                      .firstValue = nextRow(m_batch.values),
                      .frame =
                          static_cast<std::uint32_t>(std::clamp<std::int64_t>(wholeNumber(line["frame"]), 0, noRow)),
                      .instance = quoted};
        if (line["event"].is<std::string>() || record.kind == Record::Kind::Raise)
            record.row = channelOf(line);
        if (!line["cause"].isNull()) {
            const auto cause = m_numbers.find(wholeNumber(line["cause"]));
            record.cause = cause == m_numbers.end() ? beforeTheFile : cause->second;
        }
        m_numbers[wholeNumber(line["seq"])] = firstSeq + m_batch.records.size();
        m_batch.records.push_back(record);

        RecordWords words = wordsIn(line, record.kind);
        const Address subject = subjectIn(line);
        const std::string_view object = (line["object"].isNull() ? line["sender"] : line["object"]).text();
        m_batch.values.insert(m_batch.values.end(), {std::move(words.what), std::move(words.remark), subject.asset,
                                                     subject.entry, std::string(object.substr(0, object.find('#')))});
        return true;
    }

    TraceBatch take() { return std::move(m_batch); }

private:
    static constexpr Seq beforeTheFile = 1;
    static constexpr Seq firstSeq = 2;

    std::uint32_t channelOf(const Data& line)
    {
        const Id id(line["event"].text());
        const auto [known, isNew] = m_channels.try_emplace(id, nextRow(m_batch.newChannels));
        if (isNew) {
            const AssetPtr asset = m_assets.find(id);
            m_batch.newChannels.push_back({id, std::string(line["name"].text()), asset ? asset->kind() : Kind::Event,
                                           asset ? payloadOf(asset->root).value_or(Type::None) : Type::None,
                                           std::string(line["bus"].text())});
        }
        return known->second;
    }

    Address subjectIn(const Data& line) const
    {
        const AssetPtr file = m_assets.at(line["file"].text());
        std::string_view entry;
        for (const std::string_view key : {"link", "listener", "transition", "state"})
            entry = entry.empty() ? line[key].text() : entry;
        return file ? Address{file->id(), Id(entry)} : Address{Id(line["event"].text())};
    }

    const Assets& m_assets;
    TraceBatch m_batch{firstSeq, {}, {}, {}, {}, {}};
    std::unordered_map<std::int64_t, Seq> m_numbers;
    std::map<Id, std::uint32_t> m_channels;
};

} // namespace

Result<TraceBatch> readTrace(std::string_view lines, const Assets& assets, std::size_t most)
{
    TraceReader reader(assets);
    const auto count = static_cast<std::size_t>(std::ranges::count(lines, '\n'));
    std::size_t number = 0;
    for (const auto part : std::views::split(lines, '\n')) {
        std::string line(part.begin(), part.end());
        if (++number + most <= count || line.find_first_not_of(" \t\r") == std::string::npos)
            continue;
        DataBuilder builder;
        if (!parseJson(std::move(line), builder) || !reader.add(builder.take()))
            return Refusal{fmt::format("Line {} is no record of a trace.", number)};
    }
    TraceBatch batch = reader.take();
    if (batch.records.empty())
        return Refusal{"The file holds no records."};
    return batch;
}

} // namespace cuewire
