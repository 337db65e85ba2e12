#pragma once

#include "cuewire/runtime/Inspection.h"

namespace cuewire {

/// Collects records and hands them on in batches, reusing its buffers.
class Recorder {
public:
    /// Without a sink, logs and errors go to standard error.
    Recorder(TraceSink sink, bool tracing);

    /// Off, only logs and errors are recorded.
    bool isTracing() const { return m_tracing; }
    void setTracing(bool tracing);
    /// It gets every record, while the sink goes on getting only what it asked for.
    void setWatcher(TraceSink watcher);

    /// What the next record is caused by.
    Seq cause = 0;
    std::uint32_t frame = 0;
    Seq nextSeq() const { return m_batch.firstSeq + m_batch.records.size(); }

    Seq add(Record::Kind kind, std::uint32_t instance, std::uint32_t row, std::uint8_t detail = 0)
    {
        if (m_batch.records.size() >= recordsPerBatch) [[unlikely]]
            flush();
        m_batch.records.push_back({kind, detail, 0, nextRow(m_batch.values), frame, instance, row, cause});
        return m_batch.firstSeq + m_batch.records.size() - 1;
    }
    /// Where a value stands in the batch, so that neighbouring records need only one copy of it.
    struct Shared {
        const Value* value = nullptr;
        Seq batch = 0;
        std::uint32_t place = 0;
    };
    /// With its one argument, if it has one. That must not change while `shared` is in use.
    Seq addInvoke(std::uint32_t instance, std::uint32_t row, const Value* argument, Shared& shared, Seq by)
    {
        if (m_batch.records.size() >= recordsPerBatch) [[unlikely]]
            flush();
        if (argument && (shared.value != argument || shared.batch != m_batch.firstSeq)) [[unlikely]] {
            shared = {argument, m_batch.firstSeq, nextRow(m_batch.values)};
            m_batch.values.push_back(*argument);
        }
        Record& record = m_batch.records.emplace_back();
        record.kind = Record::Kind::Invoke;
        record.valueCount = argument ? 1 : 0;
        record.firstValue = argument ? shared.place : 0;
        record.frame = frame;
        record.instance = instance;
        record.row = row;
        record.cause = by;
        return m_batch.firstSeq + m_batch.records.size() - 1;
    }
    /// To the record just added.
    void attach(const Value& value)
    {
        m_batch.values.push_back(value);
        ++m_batch.records.back().valueCount;
    }

    void skip(SkipReason reason, std::uint32_t instance, std::uint32_t row);
    void log(ObjectRef object, std::string text);
    void error(Code code, std::string message, std::uint32_t instance = 0, std::uint32_t link = noRow);
    void error(const Problem& problem);
    /// Records the exception being handled.
    void caught(std::string_view place, std::uint32_t instance = 0, std::uint32_t link = noRow);
    std::size_t errorCount() const { return m_errors; }

    void announce(ChannelInfo channel);
    /// All that have been announced.
    const std::vector<ChannelInfo>& channels() const { return m_channels; }
    void announce(WiringPtr instance);
    void announceGone(std::uint32_t instance) { m_batch.goneInstances.push_back(instance); }
    void flush();

private:
    static constexpr std::size_t recordsPerBatch = 1024;

    void flushUnlessTracing();
    void sinkMessages();

    TraceSink m_sink;
    TraceBatch m_batch;
    bool m_tracing;
    bool m_sinkTraces;
    TraceSink m_watcher;
    std::vector<ChannelInfo> m_channels;
    std::size_t m_errors = 0;
};

/// Makes a record the cause of all that is recorded in a scope.
class CauseScope {
public:
    CauseScope(Recorder& recorder, Seq cause) : m_recorder(recorder), m_outer(std::exchange(recorder.cause, cause)) {}
    CauseScope(const CauseScope&) = delete;
    CauseScope& operator=(const CauseScope&) = delete;
    ~CauseScope() { m_recorder.cause = m_outer; }

private:
    Recorder& m_recorder;
    Seq m_outer;
};

} // namespace cuewire
