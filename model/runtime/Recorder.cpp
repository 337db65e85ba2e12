#include "cuewire/runtime/Recorder.h"

#include "cuewire/core/Text.h"
#include "cuewire/runtime/PlacedFailure.h"

#include <fmt/format.h>

namespace cuewire {
namespace {

void printMessages(TraceBatch& batch)
{
    for (const Record& record : batch.records) {
        const auto values = batch.valuesOf(record);
        if (record.kind == Record::Kind::Log) {
            std::fputs((printable(toText(values[0])) + '\n').c_str(), stderr);
        } else if (record.kind == Record::Kind::Error) {
            const std::string place =
                values.size() > 2 ? fmt::format(" ({}:{})", toText(values[2]), toText(values[3])) : "";
            std::fputs(
                fmt::format("cuewire: {}: {}\n", toText(values[0]), printable(toText(values[1]) + place)).c_str(),
                stderr);
        }
    }
}

} // namespace

Recorder::Recorder(TraceSink sink, bool tracing)
    : m_sink(sink ? std::move(sink) : printMessages), m_tracing(tracing), m_sinkTraces(tracing)
{
}

void Recorder::setTracing(bool tracing)
{
    flush();
    m_sinkTraces = tracing;
    m_tracing = m_sinkTraces || m_watcher;
}

void Recorder::setWatcher(TraceSink watcher)
{
    flush();
    m_watcher = std::move(watcher);
    setTracing(m_sinkTraces);
}

[[gnu::noinline]] void Recorder::makeRoom()
{
    if (m_batch.records.size() >= recordsPerBatch)
        flush();
    // In steps, since a sink may keep the buffer.
    if (isFull())
        m_batch.records.reserve(std::clamp<std::size_t>(2 * m_batch.records.size(), 4, recordsPerBatch));
}

[[gnu::noinline]] void Recorder::share(const Value& value)
{
    m_shared = &value;
    m_sharedPlace = nextRow(m_batch.values);
    m_batch.values.push_back(value);
}

Seq Recorder::addCall(std::uint32_t slot, const std::string& name, const Value* payload)
{
    const Seq seq = add(Record::Kind::Invoke, 0, slot);
    Record& record = m_batch.records.back();
    // Many listeners of one raise often have the same name, or none.
    if (const Record* last = m_batch.records.size() > 1 ? &record - 1 : nullptr;
        last && last->kind == record.kind && last->instance == 0 && last->cause == cause &&
        m_batch.values[last->firstValue].get<std::string>() == name) {
        record.firstValue = last->firstValue;
        record.valueCount = last->valueCount;
        return seq;
    }
    attach(name);
    if (payload)
        attach(*payload);
    return seq;
}

void Recorder::skip(SkipReason reason, std::uint32_t instance, std::uint32_t row)
{
    if (m_tracing)
        add(Record::Kind::Skip, instance, row, static_cast<std::uint8_t>(reason));
}

void Recorder::log(ObjectRef object, std::string text)
{
    add(Record::Kind::Log, object.instance, object.index);
    attach(std::move(text));
    flushUnlessTracing();
}

void Recorder::error(Code code, std::string message, std::uint32_t instance, std::uint32_t link)
{
    ++m_errors;
    add(Record::Kind::Error, instance, link);
    attach(std::string(code.name));
    attach(std::move(message));
    flushUnlessTracing();
}

void Recorder::error(const Problem& problem)
{
    ++m_errors;
    add(Record::Kind::Error, 0, noRow);
    attach(std::string(problem.code.name));
    attach(problem.message);
    attach(problem.file);
    attach(std::int64_t{problem.line});
    flushUnlessTracing();
}

void Recorder::caught(std::string_view place, std::uint32_t instance, std::uint32_t link)
{
    Code thrown = code::exception;
    std::string what;
    try {
        throw;
    } catch (const PlacedFailure& failure) {
        ++m_errors;
        add(Record::Kind::Error, instance, link);
        attach(std::string(failure.code().name));
        attach(fmt::format("{}: {}", place, failure.what()));
        attach(failure.file);
        attach(std::int64_t{failure.line});
        return flushUnlessTracing();
    } catch (const Failure& failure) {
        thrown = failure.code();
        what = failure.what();
    } catch (const std::exception& exception) {
        what = exception.what();
    } catch (...) {
        what = "It threw something that is no std::exception.";
    }
    error(thrown, fmt::format("{}: {}", place, what), instance, link);
}

void Recorder::announce(ChannelInfo channel)
{
    m_channels.push_back(channel);
    m_batch.newChannels.push_back(std::move(channel));
}

void Recorder::announce(WiringPtr instance)
{
    m_batch.newInstances.push_back(std::move(instance));
}

void Recorder::flush()
{
    if (m_batch.isEmpty())
        return;
    const Seq next = m_batch.firstSeq + m_batch.records.size();
    if (m_watcher && m_sinkTraces) {
        TraceBatch copy = m_batch;
        m_sink(copy);
    } else if (m_watcher) {
        sinkMessages();
    }
    (m_watcher ? m_watcher : m_sink)(m_batch);
    m_batch.firstSeq = next;
    m_batch.records.clear();
    m_batch.values.clear();
    m_shared = nullptr;
    m_sharedPlace = 0;
    m_batch.newChannels.clear();
    m_batch.newInstances.clear();
    m_batch.goneInstances.clear();
}

void Recorder::sinkMessages()
{
    TraceBatch plain{m_batch.firstSeq, {}, {}, m_batch.newChannels, m_batch.newInstances, m_batch.goneInstances};
    // A log or an error is flushed at once, so it can only be the last.
    if (const Record* last = m_batch.records.empty() ? nullptr : &m_batch.records.back();
        last && (last->kind == Record::Kind::Log || last->kind == Record::Kind::Error)) {
        const auto values = m_batch.valuesOf(*last);
        plain.firstSeq = nextSeq() - 1;
        plain.values.assign(values.begin(), values.end());
        Record& record = plain.records.emplace_back(*last);
        record.firstValue = 0;
        record.cause = 0;
    }
    if (!plain.isEmpty())
        m_sink(plain);
}

void Recorder::flushUnlessTracing()
{
    if (!m_sinkTraces)
        flush();
}

} // namespace cuewire
